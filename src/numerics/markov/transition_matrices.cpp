#include "numerics/markov/transition_matrices.h"

#include <algorithm>
#include <cmath>

namespace converge::markov {

Matrix boardWalk(int side, const std::vector<Move>& moves) {
  const int squares = side * side;
  Matrix transitions = Matrix::Zero(squares, squares);
  for (int from = 0; from < squares; ++from) {
    for (const auto& move : moves) {
      const int x = from % side + move.right;
      const int y = from / side + move.up;
      const bool onBoard = x >= 0 && x < side && y >= 0 && y < side;
      transitions(onBoard ? y * side + x : from, from) += move.chance;
    }
  }
  return transitions;
}

Matrix neighbourProposals(Index states) {
  Matrix proposals = Matrix::Zero(states, states);
  for (Index from = 0; from < states; ++from) {
    proposals(std::max<Index>(from - 1, 0), from) += 0.5;
    proposals(std::min(from + 1, states - 1), from) += 0.5;
  }
  return proposals;
}

Matrix uniformProposals(Index states) {
  Matrix proposals = Matrix::Constant(states, states, 1 / static_cast<double>(states - 1));
  proposals.diagonal().setZero();
  return proposals;
}

Matrix metropolis(const Matrix& proposals, const Vector& energies, double temperature) {
  Matrix transitions = Matrix::Zero(proposals.rows(), proposals.cols());
  for (Index from = 0; from < energies.size(); ++from) {
    for (Index to = 0; to < energies.size(); ++to) {
      const double accepted =
          std::min(1.0, std::exp((energies[from] - energies[to]) / temperature));
      transitions(to, from) += proposals(to, from) * accepted;
      transitions(from, from) += proposals(to, from) * (1 - accepted);
    }
  }
  return transitions;
}

Vector boltzmann(const Vector& energies, double temperature) {
  const double lowest = energies.minCoeff();
  Vector weights = energies;
  for (double& weight : weights) weight = std::exp((lowest - weight) / temperature);
  return weights / weights.sum();
}

Matrix withoutStaying(Matrix transitions) {
  transitions.diagonal().setZero();
  for (auto column : transitions.colwise()) column /= column.sum();
  return transitions;
}

}  // namespace converge::markov
