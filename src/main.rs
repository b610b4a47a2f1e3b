//! The `ttt` program.

fn main() -> std::process::ExitCode {
    tictactoe_judge::ttt_main()
}
