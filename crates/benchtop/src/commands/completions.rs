use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::Status;
use crate::terminal::say;

/// Print the script that makes a shell complete commands and options
#[derive(Args)]
#[command(after_help = "\
To install it:
  bash        benchtop completions bash > ~/.local/share/bash-completion/completions/benchtop
  zsh         benchtop completions zsh > ~/.zfunc/_benchtop   (with ~/.zfunc in fpath)
  fish        benchtop completions fish > ~/.config/fish/completions/benchtop.fish
  PowerShell  benchtop completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, command: Command) -> anyhow::Result<Status> {
        let boards = bench::Board::all().iter().map(|board| board.name.as_str()).chain([bench::GENERIC]);
        let systems = project::systems().into_iter().map(|system| &*system.about.name.leak());
        let (boards, systems): (Vec<_>, Vec<_>) = (boards.collect(), systems.collect());
        // The real options take more than these lists, so only the completions get them.
        let mut command = command.mut_subcommands(|command| {
            command.mut_args(|argument| match argument.get_value_names().and_then(<[_]>::first) {
                Some(name) if name == "BOARD" => argument.value_parser(boards.clone()),
                Some(name) if name == "SYSTEM" => argument.value_parser(systems.clone()),
                _ => argument,
            })
        });
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "benchtop", &mut script);
        say(String::from_utf8_lossy(&script).trim_end())?;
        Ok(Status::Passed)
    }
}
