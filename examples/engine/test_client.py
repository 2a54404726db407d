"""Tests the protocol from Python. `EVC` names the program, if it is not on the path."""

import contextlib
import io
import os
import unittest

from client import Engine, RefusedError, play


class ClientTest(unittest.TestCase):
    def engine(self, game):
        engine = Engine(game, os.environ.get("EVC", "evc"))
        self.addCleanup(engine.close)
        return engine

    def test_every_game_is_played_to_its_end(self):
        for game in ["arena", "bazaar", "cardio", "evil-cards", "reapers", "relics", "skirmish"]:
            with self.subTest(game), contextlib.redirect_stdout(io.StringIO()) as log:
                status = play(self.engine(game), seed=1)
                self.assertEqual((status["over"], status["fault"]), (True, None))
                self.assertRegex(log.getvalue().splitlines()[-1], "wins|draw")

    def test_a_saved_game_comes_back_and_an_old_decision_does_not(self):
        engine = self.engine("evil-cards")
        first = engine.ask("new", decks=["bees", "robots"], seed=2)["decision"]
        save, view = engine.ask("save")["save"], engine.ask("view", seat=0)
        engine.ask("apply", seat=0, decision=first, move={"action": "end"})
        self.assertNotEqual(engine.ask("view", seat=0), view)
        engine.ask("load", save=save)
        self.assertEqual(engine.ask("view", seat=0), view)
        with self.assertRaisesRegex(RefusedError, "stale"):
            engine.ask("apply", seat=0, decision=first, option=0)
