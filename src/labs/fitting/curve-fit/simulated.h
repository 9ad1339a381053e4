#pragma once

#include <array>
#include <cstdint>

#include "data/table.h"
#include "lab/marks.h"
#include "labs/fitting/curve-fit/model.h"

namespace converge::curve_fit {

struct Simulation {
  const char* id;
  const char* label;
  const ReadyModel& model;
  // For events, the curve is their number per unit of x.
  const char* truth;
  const char* x;
  // Null for events, which have only an x.
  const char* y;
  Interval range;
  int points = 0;
  double error = 0;
  double errorOfX = 0;
};

inline constexpr auto kSimulations = std::to_array<Simulation>({
    {"decay",
     "Simulated decay",
     kReadyModels[0],
     "A=80, tau=2.5, c=10",
     "t (s)",
     "signal (mV)",
     {0.2, 12},
     30,
     2.5},
    {"power-law",
     "Simulated power law",
     kReadyModels[1],
     "a=2, b=1.5, c=6",
     "t (s)",
     "s (cm)",
     {0.4, 10},
     25,
     1},
    {"oscillation",
     "Simulated pendulum",
     kReadyModels[2],
     "A=3, tau=6, omega=2.4, phi=0.8, c=1",
     "t (s)",
     "angle (°)",
     {0, 12},
     60,
     0.2},
    {"events",
     "Simulated events",
     kReadyModels[3],
     "A=70, mu=125, sigma=2.2, b=-0.6, c=110",
     "mass (GeV)",
     nullptr,
     {100, 160}},
    {"rough-clock",
     "Simulated decay, rough clock",
     kReadyModels[0],
     "A=80, tau=2.5, c=10",
     "t (s)",
     "signal (mV)",
     {0.5, 12},
     20,
     1.5,
     0.25},
    {"late",
     "Simulated decay, seen late",
     kReadyModels[0],
     "A=80, tau=2.5, c=10",
     "t (s)",
     "signal (mV)",
     {3, 9},
     8,
     2},
});

Table simulate(const Simulation& simulation, std::uint32_t seed);

}  // namespace converge::curve_fit
