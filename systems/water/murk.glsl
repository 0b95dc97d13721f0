// Water hides 1 - exp(-depth * rate) of its bed. `steepness` is the sine of the angle at which it is seen.
float murkRate(float steepness) { return .55 + .3 / (abs(steepness) + .12); }
