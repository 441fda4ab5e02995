package harness

import _ "time/tzdata" // Windows has no folder of time zones
