//! The whole state of a game, and the order of things in a frame and in a level.

mod combat;

use crate::audio::{Tune, tunes};
use crate::boss::Boss;
use crate::bullet::{Bullets, Range};
use crate::enemy::{Enemies, Kind};
use crate::events::{Event, Events};
use crate::geometry::{DOT, Point, approach, dots};
use crate::keys::{Input, Key};
use crate::levels::{LEVELS, Level};
use crate::pool::Pool;
use crate::random::Random;
use crate::score::Score;
use crate::ship::{Gift, Ship, Shots};

pub const FIRST_LIVES: u8 = 3;
pub const MOST_LIVES: u8 = 9;
pub const MOST_LEVELS: u8 = 99;

/// Frames.
const SECOND: u32 = 60;
const WARNING: u32 = 5 * SECOND / 2;
const WRECK: u32 = 2 * SECOND;
const WARP: u32 = 4 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Waves,
    Warning,
    Boss,
    /// The boss is blowing up.
    Wreck,
    Warp,
    Over,
}

/// An explosion or a spark, which is only for show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blast {
    pub at: Point,
    pub age: u8,
    pub big: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub score: Score,
    pub best: Score,
    pub lives: u8,
    /// From 1. After the fifth the levels come round again, faster.
    pub level: u8,
    pub stage: Stage,
    /// The frames since the stage began.
    pub clock: u32,
    pub paused: bool,
    /// A word for the player, and for how many more frames.
    pub notice: (&'static str, u8),
    /// In 16ths of a pixel.
    pub scroll: i32,
    pub scroll_speed: i32,
    /// Whether an enemy is about to get past.
    pub danger: bool,
    /// The next wave, and the frames until it comes.
    wave: (usize, u32),
    events: Events,
    random: Random,
    pub ship: Ship,
    pub boss: Option<Boss>,
    pub gifts: Pool<(Point, Gift), 2>,
    pub shots: Shots,
    pub enemies: Enemies,
    pub bullets: Bullets,
    pub blasts: Pool<Blast, 16>,
}

impl Game {
    pub fn new(best: Score) -> Game {
        Game {
            score: Score::default(),
            best,
            lives: FIRST_LIVES,
            level: 1,
            stage: Stage::Waves,
            clock: 0,
            paused: false,
            notice: ("", 0),
            scroll: 0,
            danger: false,
            scroll_speed: 24,
            wave: (0, SECOND / 2),
            events: Events::default(),
            random: Random::START,
            ship: Ship::default(),
            boss: None,
            gifts: Pool::default(),
            shots: Pool::default(),
            enemies: Pool::default(),
            bullets: Pool::default(),
            blasts: Pool::default(),
        }
    }

    pub fn setting(&self) -> &'static Level {
        &LEVELS[usize::from(self.level - 1) % LEVELS.len()]
    }

    /// How often the levels have come round. From the third time on they get no harder.
    fn lap(&self) -> u8 {
        u8::from(self.level > 5) + u8::from(self.level > 10)
    }

    pub fn tune(&self) -> Option<&'static Tune> {
        match self.stage {
            Stage::Waves => Some(self.setting().tune),
            Stage::Warning | Stage::Wreck => None,
            Stage::Boss => Some(&tunes::BOSS),
            Stage::Warp => Some(&tunes::VICTORY),
            Stage::Over => Some(&tunes::DEFEAT),
        }
    }

    /// Plays one frame.
    pub fn step(&mut self, input: Input) -> Events {
        if input.pressed(Key::Reset) {
            *self = Game::new(self.best);
            self.events.add(Event::NewLevel);
        } else if input.pressed(Key::Pause) && self.stage != Stage::Over {
            self.paused = !self.paused;
            self.events.add(Event::Paused);
        }
        if !self.paused {
            self.clock += 1;
            self.direct();
            if self.stage != Stage::Over {
                self.ship.steer(input);
                if self.ship.fire(input, &mut self.shots) {
                    self.events.add(Event::Fired);
                }
            }
            self.fly();
            if self.stage != Stage::Over {
                self.collide();
            }
        }
        core::mem::take(&mut self.events)
    }

    pub fn start_level(&mut self, level: u8) {
        (self.level, self.wave) = (level, (0, 2 * SECOND));
        self.clear_for(Stage::Waves);
        self.events.add(Event::NewLevel);
    }

    pub fn call_boss(&mut self) {
        self.clear_for(Stage::Warning);
    }

    fn clear_for(&mut self, stage: Stage) {
        self.enemies.clear();
        (self.boss, self.lives) = (None, self.lives.max(1));
        self.enter(stage);
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.clock) = (stage, 0);
    }

    /// Brings on whatever is next.
    fn direct(&mut self) {
        match self.stage {
            Stage::Waves => self.launch_waves(),
            Stage::Warning if self.clock == WARNING => {
                self.boss = Some(Boss::new(&self.setting().boss, self.lap()));
                self.enter(Stage::Boss);
            }
            Stage::Warning if self.clock & 31 == 1 => self.events.add(Event::Siren),
            Stage::Wreck => self.wreck(),
            Stage::Warp if self.clock == WARP => self.start_level((self.level + 1).min(MOST_LEVELS)),
            _ => {}
        }
    }

    fn launch_waves(&mut self) {
        let (next, mut wait) = self.wave;
        if next > 0 && self.enemies.iter().all(|enemy| enemy.kind == Kind::Rock) {
            wait = wait.min(if self.enemies.is_empty() { SECOND / 2 } else { 2 * SECOND });
        }
        self.wave.1 = wait.saturating_sub(1);
        match self.setting().waves.get(next) {
            None if self.enemies.is_empty() => self.call_boss(),
            Some(wave) if wait == 0 && self.enemies.room() >= wave.count.into() => {
                wave.launch(&mut self.enemies, &mut self.random);
                self.wave = (next + 1, u32::from(wave.seconds) * SECOND);
            }
            _ => {}
        }
    }

    fn wreck(&mut self) {
        let Some(boss) = &mut self.boss else { return };
        boss.at += Point { x: -12, y: 16 };
        boss.flash = (self.clock & 15 < 2).into();
        let at = boss.at;
        let last = self.clock == WRECK;
        for _ in 0..if last { 16 } else { (self.clock & 3 == 0).into() } {
            let offset = dots(self.random.below(48) - 24, self.random.below(48) - 24);
            self.blasts.push(Blast { at: at + offset, age: 0, big: true });
            self.events.add(if last { Event::Nova } else { Event::Killed });
        }
        if last {
            self.clear_for(Stage::Warp);
        }
    }

    fn fly(&mut self) {
        let level = i32::from(self.level.min(15));
        let (ship, speed, lap, clock) = (self.ship.at, 88 + 8 * level, self.lap(), self.clock as u8);
        let mut range =
            Range { bullets: &mut self.bullets, random: &mut self.random, ship, speed, lap, clock };
        for enemy in self.enemies.iter_mut() {
            enemy.fly(2 * (level - 1) + 14 * i32::from(lap), &mut range);
        }
        if let Some(boss) = self.boss.as_mut().filter(|boss| boss.health > 0) {
            boss.fly(&mut range, &mut self.enemies);
        }
        self.enemies.retain(|enemy| enemy.at.x > -8 * DOT);
        self.shots.retain(|shot| shot.fly());
        self.bullets.retain(|bullet| {
            bullet.at += bullet.speed;
            bullet.at.in_field()
        });
        self.gifts.retain(|(at, _)| {
            at.x -= DOT;
            at.x > -8 * DOT
        });
        self.blasts.retain(|blast| {
            (blast.at.x, blast.age) = (blast.at.x - DOT / 4, blast.age + 1);
            blast.age < if blast.big { 24 } else { 8 }
        });
        self.notice.1 = self.notice.1.saturating_sub(1);

        let cruising = match self.stage {
            Stage::Warp if self.clock < WARP - SECOND => 320,
            Stage::Over => 4,
            _ => 24,
        };
        self.scroll_speed = approach(self.scroll_speed, cruising, 4);
        self.scroll = self.scroll.wrapping_add(self.scroll_speed);
    }
}
