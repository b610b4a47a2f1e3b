"""A right answer to Codeforces 3C."""

cells = input() + input() + input()
lines = [cells[0:3], cells[3:6], cells[6:9], cells[0::3], cells[1::3], cells[2::3]]
lines += [cells[0::4], cells[2:7:2]]
lead = cells.count("X") - cells.count("0")
if lead not in (0, 1) or "XXX" in lines and lead == 0 or "000" in lines and lead == 1:
    print("illegal")
elif "XXX" in lines:
    print("the first player won")
elif "000" in lines:
    print("the second player won")
elif "." not in cells:
    print("draw")
else:
    print("second" if lead else "first")
