// The function in the other file can read the pitch.
// RUN: %{check}
size_t fieldPitch;
float *field;
void relax(float *values, int cols, int rows);

void solve(int cols, int rows) {
  cudaMallocPitch(&field, &fieldPitch, cols * sizeof(float), rows);
  relax(field, cols, rows);
}

// SITES: 0 proven, 0 undecided
