package harness

import _ "time/tzdata" // the guest sees no folder of time zones
