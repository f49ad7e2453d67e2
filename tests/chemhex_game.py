"""A finished game as version 1 of the rules plays it. No later release may disagree."""

SEED = "K7M2QX"
MOVES = (
    "P220V0A10365Z0f0v2I0p0t1I4L1C1j0E2R4j1x3n230c0y444F2h33220W550m5O585s5Y1G2o5G0N5"
    "r1M2F1T4e1K4b0k4D0B0N2q1Y0H1R0741010i5l2k432S1X0Z0g0"
)
SCORE = 48
STUCK_WITH = "Carbon"
