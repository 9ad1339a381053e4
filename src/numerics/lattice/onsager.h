#pragma once

// Exact results for the square Ising lattice without a field, each for one spin.

namespace converge::lattice {

// 2 / ln(1 + √2)
inline constexpr double kCriticalTemperature = 2.269185314213022;

// Of the infinite lattice (Onsager, Yang).
double onsagerMagnetization(double temperature);
double onsagerEnergy(double temperature);
double onsagerHeatCapacity(double temperature);

// Of the L × L torus (Kaufman), to about eight decimals.
double torusEnergy(int size, double temperature);

}  // namespace converge::lattice
