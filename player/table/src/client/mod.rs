//! What a table has been sent, and what it has yet to ask, without any drawing.

pub(crate) mod beat;
pub(crate) mod counters;
pub(crate) mod offers;
pub(crate) mod plan;
pub(crate) mod projector;
pub(crate) mod reasons;
mod speed;
pub(crate) mod usage;

use std::collections::HashMap;

use evc_vm::Rules;
use evc_vm::stage::{Explanation, Picks, PieceId, Scene, Subject, Target};

use self::offers::{Anchor, Question};
use self::projector::Projector;
pub use self::speed::Speed;
use crate::message::{Link, Message, Progress, Request, Status};

pub struct Client {
    pub(crate) projector: Projector,
    pub(crate) hint: Hint,
    pub(crate) progress: Progress,
    status: Status,
    /// Of the status, if that asks.
    question: Option<Question>,
    /// The card with which the present move was begun.
    played: Option<PieceId>,
    /// What that card was dropped on, and the card there. It answers the next question.
    intent: Option<(Target, Option<PieceId>)>,
    /// Of the newest scene. One that has been asked for and has not come is empty.
    explanations: HashMap<Subject, Vec<Explanation>>,
    owes_ready: bool,
    requests: Vec<Request>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    NotAsked,
    Thinking,
    /// One option, or all the picks.
    Answer(Vec<usize>),
}

impl Hint {
    pub fn options(&self) -> &[usize] {
        match self {
            Self::Answer(options) => options,
            _ => &[],
        }
    }
}

impl Client {
    pub fn new(rules: &Rules) -> Self {
        Self {
            projector: Projector::new(rules),
            hint: Hint::NotAsked,
            progress: Progress::default(),
            status: Status::Waiting,
            question: None,
            played: None,
            intent: None,
            explanations: HashMap::new(),
            owes_ready: false,
            requests: Vec::new(),
        }
    }

    /// Takes in what has come, and lets time pass. An infinite time shows nothing but the results.
    pub fn update(&mut self, link: &mut dyn Link, seconds: f32) {
        self.exchange(link);
        self.projector.advance(seconds);
        self.follow_intent();
        if self.is_settled() && std::mem::take(&mut self.owes_ready) {
            self.requests.push(Request::Ready);
        }
    }

    /// Sends what is to be sent, and says whether anything has come.
    pub fn exchange(&mut self, link: &mut dyn Link) -> bool {
        (self.requests.drain(..)).for_each(|request| link.send(request));
        let messages = link.receive();
        let has_news = !messages.is_empty();
        messages.into_iter().for_each(|it| self.take_in(it));
        has_news
    }

    fn take_in(&mut self, message: Message) {
        match message {
            Message::Cut { seating, still } => {
                self.explanations.clear();
                self.projector.cut_to(seating, still);
            }
            Message::Move { reel, is_own } => {
                self.explanations.clear();
                self.projector.play(reel, is_own);
            }
            Message::Status(status) => {
                self.set_status(status);
                self.owes_ready = true;
            }
            Message::Hint { question, options } => {
                let asked = self.question.as_ref().filter(|it| it.number == question);
                if asked.is_some_and(|asked| options.iter().all(|&it| it < asked.offers.len())) {
                    self.hint = Hint::Answer(options);
                }
            }
            Message::Explained(subject, explanations) => {
                self.explanations.insert(subject, explanations);
            }
            Message::Progress(progress) => self.progress = progress,
        }
    }

    fn set_status(&mut self, status: Status) {
        self.question = Question::of(&status, &self.projector, self.played);
        match (&status, &self.question) {
            (Status::Waiting, _) => {}
            (_, Some(question)) if !question.is_free => {}
            _ => (self.played, self.intent) = (None, None),
        }
        self.projector.on_offer = self.question.iter().flat_map(Question::pieces).collect();
        (self.status, self.hint) = (status, Hint::NotAsked);
    }

    /// Whether all that has come has been shown.
    pub fn is_settled(&self) -> bool {
        self.projector.is_settled()
    }

    /// None while a move is being shown.
    pub fn status(&self) -> Option<&Status> {
        self.is_settled().then_some(&self.status)
    }

    /// Whether there is something to show, or to wait for that is not the person's doing.
    pub fn is_busy(&self) -> bool {
        let waits = matches!(self.status, Status::Waiting | Status::Deciding { .. });
        waits || !self.is_settled() || self.hint == Hint::Thinking
    }

    pub fn scene(&self) -> &Scene {
        &self.projector.scene
    }

    pub(crate) fn question(&self) -> Option<&Question> {
        self.question.as_ref().filter(|_| self.is_settled())
    }

    /// The words of each option that the person has now.
    pub fn offered(&self) -> Vec<&str> {
        let offers = self.question().into_iter().flat_map(|it| &it.offers);
        offers.map(|offer| offer.label.as_str()).collect()
    }

    /// Takes an option of the present question. One of several is only picked, or put back.
    pub fn choose(&mut self, option: usize) {
        let is_settled = self.is_settled();
        let asked = self.question.as_mut().filter(|_| is_settled);
        let Some(asked) = asked.filter(|it| option < it.offers.len()) else {
            return;
        };
        let offer = &asked.offers[option];
        match &mut asked.picks {
            Some(_) if offer.passes => self.confirm(),
            Some(picks) => picks.toggle(option),
            None => {
                self.played = match offer.anchor {
                    _ if !asked.is_free && offer.preview.is_none() => self.played,
                    Anchor::Card(..) => offer.piece,
                    _ => None,
                };
                self.give(vec![option]);
            }
        }
    }

    /// Begins a move, and then takes one of the targets of its preview.
    pub fn choose_towards(&mut self, option: usize, target: Target) {
        let piece = self.scene().piece_at(&target).and_then(|piece| piece.id);
        self.choose(option);
        self.intent = Some((target, piece));
    }

    /// A move that has brought news is left for the person to think about again.
    fn follow_intent(&mut self) {
        if self.question().is_none() {
            return;
        }
        let Some(((target, piece), asked)) = self.intent.take().zip(self.question()) else {
            return;
        };
        let meant = asked.offers.iter().position(|offer| match piece {
            Some(_) => offer.piece == piece,
            None => offer.target.as_ref() == Some(&target),
        });
        if let Some(option) = meant.filter(|_| asked.can_take_back) {
            self.choose(option);
        }
    }

    /// Answers with the picks, if they are enough.
    pub fn confirm(&mut self) {
        if let Some(options) = self.question().and_then(Question::whole_answer) {
            self.give(options);
        }
    }

    pub fn take_hint(&mut self) {
        if let Hint::Answer(options) = self.hint.clone() {
            self.give(options);
        }
    }

    fn give(&mut self, options: Vec<usize>) {
        if let Some(question) = self.question().map(|asked| asked.number) {
            self.answer(Request::Choose { question, options });
        }
    }

    /// Puts back the last pick, and says whether there was one.
    pub(crate) fn unpick(&mut self) -> bool {
        let picks = self.question.as_mut().and_then(|it| it.picks.as_mut());
        picks.is_some_and(Picks::undo)
    }

    pub fn take_back(&mut self) {
        if let Some(asked) = self.question().filter(|it| it.can_take_back) {
            let question = asked.number;
            self.answer(Request::TakeBack { question });
        }
    }

    pub fn sit_down(&mut self) {
        if let Some(Status::HandingOver(_)) = self.status() {
            self.answer(Request::SitDown);
        }
    }

    fn answer(&mut self, request: Request) {
        self.requests.push(request);
        self.set_status(Status::Waiting);
    }

    pub fn ask_for_hint(&mut self) {
        if let (Some(asked), Hint::NotAsked) = (self.question(), &self.hint) {
            let question = asked.number;
            self.requests.push(Request::Hint { question });
            self.hint = Hint::Thinking;
        }
    }

    /// Asks why its values are what they are, unless that has been done.
    pub fn wonder_about(&mut self, subject: Subject) {
        if self.is_settled() && !self.explanations.contains_key(&subject) {
            self.explanations.insert(subject, Vec::new());
            self.requests.push(Request::Explain(subject));
        }
    }

    /// There are none while they would be ahead of what is shown.
    pub fn explanations(&self, subject: Subject) -> &[Explanation] {
        let known = self.explanations.get(&subject);
        (known.filter(|_| self.is_settled())).map_or(&[], Vec::as_slice)
    }

    /// For moving about in a record, which cuts short what is being shown.
    pub fn navigate(&mut self, request: Request) {
        self.projector.skip();
        self.requests.push(request);
    }
}
