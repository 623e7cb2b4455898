// Each multiply waits for the last, so
// the next vector is loaded before this
// one has been stored.
void smoothstep(int n,
                const float *restrict x,
                float *restrict y) {
  for (int i = 0; i < n; i++) {
    float t = x[i];
    float p = (6 * t - 15) * t + 10;
    y[i] = p * t * t * t;
  }
}
