//! Whole games.

use space_impact::events::Event;
use space_impact::game::{MOST_LEVELS, Stage};
use space_impact::geometry::{BOTTOM, TOP};
use space_impact::random::Random;

use crate::screen::assert_all_is_drawn;
use crate::{A, D, ESC, P, Player, RELEASE, S, SPACE, W, bot};

const MINUTE: usize = 3600;

#[test]
fn a_good_player_beats_five_bosses_in_about_ten_minutes() {
    let mut player = Player::new();
    while player.game.level < 6 {
        bot::play(&mut player, 5);
        assert_all_is_drawn(&player.game);
        assert_ne!(player.game.stage, Stage::Over, "in level {}", player.game.level);
        assert!(player.history.len() < 13 * MINUTE);
    }
    assert!(player.history.len() > 8 * MINUTE);
    assert_eq!(player.count(Event::BossDown), 5);
}

#[test]
fn holding_the_trigger_is_not_enough() {
    let mut player = Player::new();
    assert_eq!(player.send(&[SPACE]).play(MINUTE).stage, Stage::Over);
}

#[test]
fn no_keys_at_any_level_break_the_game() {
    let mut random = Random::START;
    for level in (1..=15).chain([MOST_LEVELS]) {
        let mut player = Player::new();
        player.game.start_level(level);
        for turn in 0..3000 {
            let code = match random.below(200) {
                0 if turn > 2900 => ESC,
                1 => P,
                _ => [W, A, S, D, SPACE, RELEASE, RELEASE, random.below(100) as u8][random.below(8) as usize],
            };
            let game = player.send(&[code]).play(3);
            (game.lives, game.ship.power) = (game.lives.max(5), (turn / 300 % 4) as u8);
            assert_all_is_drawn(game);
            assert!(game.enemies.iter().all(|enemy| (TOP..BOTTOM).contains(&enemy.at.y)), "{game:?}");
            assert!(game.score.rest < 100 && game.score <= game.best);
        }
    }
}
