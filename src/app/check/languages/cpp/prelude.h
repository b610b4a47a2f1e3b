// What LeetCode puts before a C++ solution.
#include <bits/stdc++.h>

#include "ttt_bridge.h"
using namespace std;
