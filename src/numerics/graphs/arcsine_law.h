#pragma once

#include <vector>

// The eigenvalues of d masses in a line of springs, and their limit as d grows.

namespace converge::spectra {

enum class Ends { Ring, Walls };

// Rising, by the QR algorithm. A ring of two has two springs, and a ring of one is slack.
std::vector<double> chainEigenvalues(int masses, Ends ends);
// Rising: 2 − 2 cos(2πk/d) on a ring, and 2 − 2 cos(πk/(d + 1)) between walls.
std::vector<double> chainFormula(int masses, Ends ends);

// The share of the eigenvalues up to λ in the limit: (2/π) arcsin(√λ/2).
double arcsineShare(double eigenvalue);
// 1/(π √(λ(4 − λ)))
double arcsineDensity(double eigenvalue);
// The largest gap between arcsineShare and the share among these rising eigenvalues.
double distanceFromArcsine(const std::vector<double>& eigenvalues);

}  // namespace converge::spectra
