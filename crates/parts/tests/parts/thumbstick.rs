use benchtop_parts::Drive;

use crate::{build, set_field};

#[test]
fn a_thumbstick_gives_two_voltages() {
    let mut stick = build("thumbstick", &[("x", 1), ("y", 1), ("button", 1)], &[]);
    for field in ["left", "up", "stick"] {
        set_field("thumbstick", &mut *stick, field, 1);
    }
    assert_eq!([0, 1, 2].map(|pin| stick.voltage(pin, 0)), [Some(0.0), Some(1.0), None]);
    assert_eq!(stick.act(0, 0), Drive { high: 0b010, low: 0b101 });
}
