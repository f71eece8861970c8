int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

void clamp_all(int values[], int length, int low, int high) {
    for (int at = 0; at < length; at++) values[at] = clamp(values[at], low, high);
}
