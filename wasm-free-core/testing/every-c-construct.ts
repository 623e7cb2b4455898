/** C that uses each thing that the reader knows. */
export const EVERY_C_CONSTRUCT = String.raw`#include <stdint.h>
#define N 8
#define SCALE(x, by) ((x) * (by))
#define GLUE(a, b) a ## b
#if defined(N) && N > 4
typedef struct point { float x, y; struct point *next; char tag[3]; } Point;
#else
#error too small
#endif
enum mode { OFF, ON = 2 };
static const int taps[N] = { 1, [3] = -2, 'x' };
const char *names[] = { "a\n", "b" "c" }, *const *second = &names[1];
Point origin = { .y = 1.5e0f, &origin, "ab" };
extern volatile unsigned long ticks;
#pragma loopstage op(_smpy, mul)
int _smpy(int, int);
static inline int sq(int x) { return x * x; }
static Point flip(Point p) { return (Point){ p.y, p.x }; }

void matrix(int n, int m, float a[restrict n][m], const float *__restrict b) {
  float row[m];
  for (int i = 0; i < n; i++) {
    #pragma clang loop pipeline_initiation_interval(N / 2)
    #pragma ivdep
    for (register int j = 0; j < m; ++j) row[j] = a[i][j] += SCALE(fabsf(b[j]), 0x1p-1f);
  }
}

__attribute__((noinline)) q31_t mixed(size_t n, const q15_t *in, Point *p, int (*each)(short)) {
  static unsigned calls;
  long GLUE(su, m) = sizeof *p + sizeof(int[2]), big[200] = { 1 };
  #pragma MUST_ITERATE(4, , 2)
  while (n-- > 0) sum += _smpy(*in++, taps[n & 7]) >> 1 | sq(n);
  #pragma clang loop pipeline(disable)
  do {
    switch (p->tag[0]) { case ON: continue; case 'b': sum ^= ~calls++; default: break; }
    if (!p->x || p->y <= 0 && ticks) goto out; else if (sum % 3) *p = flip(*p);
  } while ((p = p->next) != NULL);
  printf("%d %f", each(sum ? -1 : big[n]), p[0].x);
out:
  return (calls = 0, (q31_t)sum);
}
`;
