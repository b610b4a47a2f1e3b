"""The solution in a plain loop over JSON lines."""

import json
import sys

from solution import Solution

for line in sys.stdin:
    sys.stdout.write(Solution().tictactoe(json.loads(line)) + "\n")
