#include <stdio.h>

static int numbers[1000], merged[1000];

static void sort(int start, int end) {
  if (end - start < 2) return;
  int middle = (start + end) / 2, left = start, right = middle;
  sort(start, middle);
  sort(middle, end);
  for (int at = start; at < end; at++) {
    int takes_left = right == end || (left < middle && numbers[left] <= numbers[right]);
    merged[at] = numbers[takes_left ? left++ : right++];
  }
  for (int at = start; at < end; at++) numbers[at] = merged[at];
}

int main(void) {
  int count;
  if (scanf("%d", &count) != 1) return 1;
  for (int at = 0; at < count; at++)
    if (scanf("%d", &numbers[at]) != 1) return 1;
  sort(0, count);
  for (int at = 0; at < count; at++) printf("%d%c", numbers[at], at + 1 < count ? ' ' : '\n');
  return 0;
}
