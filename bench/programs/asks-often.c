/* Asks the interactor as many times as it says, one short line at a time, and then repeats the last answer. */
#include <stdio.h>

int main(void) {
  int questions = 0;
  int answer = 0;
  if (scanf("%d", &questions) != 1) return 1;
  for (int asked = 0; asked < questions; asked++) {
    puts("?");
    fflush(stdout);
    if (scanf("%d", &answer) != 1) return 1;
  }
  printf("%d\n", answer);
  return 0;
}
