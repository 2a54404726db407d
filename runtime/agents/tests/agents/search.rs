//! The agents that search.

use evc_agents::{AgentKind, Seat};
use evc_testing::{EVIL_CARDS, GAMES, Shelf, built_in, full_table};
use evc_vm::{Ending, Game, Generator, Rules, Seed, Setup};
use serde_json::{Value, json};

const SEARCHERS: [AgentKind; 2] = [AgentKind::Lookahead, AgentKind::Mcts(200)];

pub fn position(rules: &Rules, players: Value) -> Game {
    let position = serde_json::from_value(json!({ "round": 5, "players": players })).unwrap();
    Setup::from_position(rules, position)
        .unwrap()
        .start(Seed(1))
}

/// Lets an agent play the first seat, and the other seat pass, for some turns of the first. Gives
/// the names of the agent's moves.
pub fn play_turns(game: &mut Game, kind: AgentKind, turns: u32) -> Vec<String> {
    let (mut agent, mut moves) = (kind.build(Seed(3)), Vec::new());
    let end = game.round() + turns;
    while let Some(decision) = game.decision().filter(|_| game.round() < end) {
        let options = decision.options();
        let option = match decision.seat() {
            0 => agent.choose(decision.into()),
            _ => options.iter().position(|choice| choice.passes).unwrap(),
        };
        let made = &options[option].as_move;
        moves.extend(
            (decision.seat() == 0).then(|| made.card.clone().unwrap_or(made.action.clone())),
        );
        game.apply(decision.seat(), option).unwrap();
    }
    moves
}

/// The Moth completes the team, and there is no EP for anything else.
#[test]
fn it_finds_team_cobra_when_that_wins() {
    for kind in SEARCHERS {
        let own = json!({
            "ep": 7, "defense": 1, "minions": ["Hyperactive Bee", "Green Ranger"],
            "hand": ["Team Cobra!", "Giant Pig", "Duck", "Ice Moth", "Pig"],
        });
        let mut game = position(
            &EVIL_CARDS,
            json!([own, { "defense": 15, "minions": ["Giant Pig"] }]),
        );
        assert_eq!(
            play_turns(&mut game, kind, 1),
            ["Ice Moth", "Team Cobra!"],
            "{kind}"
        );
        assert_eq!(game.ending(), Some(&Ending::Won(0)));
    }
}

/// The enemy wins in its second turn. Only the Turducken deals the 4 damage before that.
#[test]
fn it_finds_ultimate_fusion_when_that_wins() {
    for kind in SEARCHERS {
        let harmless = |name: &str| json!({ "card": name, "level": 0 });
        let own = json!({
            "ep": 4, "defense": 4, "minions": [harmless("Duck"), harmless("Turkey")],
            "hand": ["Ultimate Fusion", "Pig", "Duck", "Chicken"],
        });
        let mut game = position(
            &EVIL_CARDS,
            json!([own, { "defense": 4, "minions": ["Pig"] }]),
        );
        let moves = play_turns(&mut game, kind, 2);
        assert_eq!(moves, ["Chicken", "Ultimate Fusion", "end"], "{kind}");
        assert_eq!(game.ending(), Some(&Ending::Won(0)));
    }
}

#[test]
fn its_choice_is_the_same_whatever_the_enemy_holds_and_however_its_own_deck_lies() {
    let choices = |enemy_hand: [&str; 2], own_deck: [&str; 4]| {
        let own = json!({ "ep": 4, "hand": ["Pig", "Duck", "Turkey", "Pot of Linguine"], "deck": own_deck });
        let game = position(
            &EVIL_CARDS,
            json!([own, { "hand": enemy_hand, "deck": enemy_hand }]),
        );
        let agents = (0..12).flat_map(|seed| {
            [AgentKind::Lookahead, AgentKind::Mcts(12)].map(|kind| kind.build(Seed(seed)))
        });
        agents
            .map(|mut agent| agent.choose(game.decision().unwrap().into()))
            .collect::<Vec<_>>()
    };
    let first = choices(
        ["Chicken", "Busy Bee"],
        ["Giant Pig", "Ice Moth", "Chicken", "Busy Bee"],
    );
    let second = choices(
        ["Poison Cloud", "Pacifier"],
        ["Chicken", "Busy Bee", "Ice Moth", "Giant Pig"],
    );
    assert_eq!(first, second);
    // With so few iterations the choice hangs on the deals, so a peek would have shown.
    assert!(
        first
            .iter()
            .skip(1)
            .step_by(2)
            .any(|&choice| choice != first[1])
    );
}

#[test]
fn in_every_game_its_choice_is_the_same_for_two_games_with_the_same_view() {
    let mut random = Generator::new(Seed(4));
    for name in GAMES.into_iter().filter(|&name| name != "arena") {
        let mut game = full_table(&built_in(name)).start(Seed(2));
        for number in 0..60 {
            let Some(decision) = game.decision() else {
                break;
            };
            let twin = Seat::from(decision).sample(&mut random);
            let kind = if number % 20 == 0 {
                AgentKind::Lookahead
            } else {
                AgentKind::Mcts(6)
            };
            let choice = |game: &Game| {
                kind.build(Seed(number))
                    .choose(game.decision().unwrap().into())
            };
            assert_eq!(choice(&game), choice(&twin), "{name}, move {number}");
            game.apply(decision.seat(), choice(&game)).unwrap();
        }
    }
}

#[test]
fn it_ends_its_turn_whatever_free_action_there_is() {
    let actions = "attribute tune of player: number\n\
                   action whistle in main phase\n\
                   action hum in main phase { raise your tune by 1 }\n";
    let rules = Shelf::extending_evil_cards(actions).build();
    for kind in [AgentKind::Lookahead, AgentKind::Mcts(30)] {
        let mut game = position(&rules, json!([{ "ep": 1, "hand": ["Chicken"] }]));
        let moves = play_turns(&mut game, kind, 1);
        assert_eq!(moves.last().unwrap(), "end");
        assert!(
            moves.len() < 40 && !moves.contains(&"whistle".into()),
            "{kind}: {moves:?}"
        );
    }
}

#[test]
fn a_choice_among_very_many_numbers_does_not_hang_it() {
    let card = "instant \"Wish\" {\n  id 301  cost 0  common\n  \
                when played { choose a number from 0 to 20000; deal that many / 300 }\n}\n";
    let rules = Shelf::extending_evil_cards(card).build();
    let mut game = position(&rules, json!([{ "hand": ["Wish"] }, { "defense": 50 }]));
    game.apply(0, 0).unwrap();
    play_turns(&mut game, AgentKind::Mcts(600), 1);
    assert_eq!(game.ending(), Some(&Ending::Won(0)));
}

/// How many games the searcher wins, seated among others of one kind.
fn wins(setup: &Setup, (seat, searcher): (usize, AgentKind), others: AgentKind, games: u64) -> u64 {
    let has_won = |&number: &u64| {
        let seed = Seed(1).of_game(number);
        let kind_of = |at| if at == seat { searcher } else { others };
        let agents = (0..setup.seats()).map(|at| kind_of(at).build(seed.of_seat(at)));
        let (mut game, mut agents) = (setup.start(seed), agents.collect::<Vec<_>>());
        while let Some(decision) = game.decision() {
            let option = agents[decision.seat()].choose(decision.into());
            game.apply(decision.seat(), option).unwrap();
        }
        game.ending() == Some(&Ending::Won(seat))
    };
    (0..games).filter(has_won).count() as u64
}

#[test]
fn a_little_search_beats_no_search() {
    use AgentKind::{Greedy, Lookahead, Mcts, Random};
    let mirror = |deck| Setup::new(&EVIL_CARDS, vec![EVIL_CARDS.deck(deck).unwrap(); 2]).unwrap();
    let usual = |game| full_table(&built_in(game));
    let matches = [
        (mirror("robots"), (1, Mcts(20)), Greedy, 12),
        (mirror("undead"), (1, Lookahead), Greedy, 12),
        (usual("reapers"), (1, Mcts(10)), Random, 12),
        (usual("cardio"), (0, Mcts(30)), Random, 12),
        (usual("bazaar"), (0, Mcts(8)), Random, 3),
    ];
    for (setup, searcher, others, games) in matches {
        let (won, game) = (wins(&setup, searcher, others, games), setup.rules().name());
        assert!(
            won * 3 >= games * 2,
            "{game}, {searcher:?}: {won} of {games}"
        );
    }
}
