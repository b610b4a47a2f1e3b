#!/usr/bin/env python3
"""Wrong: it guesses from the length of the game, and answers in words of its own."""

import json

played = len(json.loads(input()))
print("pending" if played < 5 else "X" if played % 2 else "O")
