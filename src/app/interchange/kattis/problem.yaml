problem_format_version: legacy
name: Noughts and Crosses Referee
source: tictactoe-judge
validator_flags: case_sensitive
