#include <algorithm>
#include <cmath>

#include "labs/learning/k-means/scene.h"

namespace converge::kmeans {
namespace {

// A row for each column of the data. The centres of empty clusters are undefined.
ResultTable centresTable(const Scene& scene, std::string key, std::string title,
                         const Matrix& centres, const std::vector<Index>& sizes) {
  ResultTable table{
      std::move(key), std::move(title), {{"column", "Column", namesOf(scene.cloud.columns())}}};
  for (Index j = 0; j < centres.cols(); ++j) {
    auto values = scene.cloud.inDataUnits(centres.col(j));
    if (!sizes.empty() && sizes[j] == 0) std::ranges::fill(values, NAN);
    const auto number = std::to_string(j + 1);
    table.columns.push_back({"centre_" + number, "Centre " + number, std::move(values)});
  }
  return table;
}

ResultTable clustersTable(const Scene& scene) {
  const auto sizes = scene.sizes();
  const bool measured = scene.run.lastMove() == KMeans::Move::Assigned;
  Numbers numbers, inertias(sizes.size(), measured ? 0 : NAN);
  while (numbers.size() < sizes.size()) numbers.push_back(numbers.size() + 1.0);
  for (std::size_t i = 0; measured && i < scene.cloud.rows().size(); ++i) {
    inertias[scene.run.lloyd()->labels()[i]] += scene.run.lloyd()->squaredDistances()[i];
  }
  return {"clusters",
          "Clusters",
          {{"cluster", "Cluster", numbers},
           {"size", "Rows", Numbers(sizes.begin(), sizes.end())},
           {"inertia", "Inertia", inertias}}};
}

ResultTable assignmentsTable(const Scene& scene, std::size_t maxRows) {
  const auto& rows = scene.cloud.rows();
  const auto& lloyd = scene.run.lloyd();
  Numbers numbers, clusters;
  for (std::size_t i = 0; i < std::min(rows.size(), maxRows); ++i) {
    const bool assigned = lloyd && lloyd->labels()[i] != clustering::Lloyd::kUnassigned;
    numbers.push_back(rows[i] + 1.0);
    clusters.push_back(assigned ? lloyd->labels()[i] + 1.0 : NAN);
  }
  ResultTable table{"assignments",
                    "Each row's cluster",
                    {{"row", "Row", numbers}, {"cluster", "Cluster", clusters}}};
  if (maxRows < rows.size()) table.totalRows = rows.size();
  return table;
}

ResultTable elbowTable(const Scene& scene) {
  const auto& ks = scene.survey.elbow();
  const bool sampled = scene.survey.isSampled();
  return {"elbow",
          "The least inertia found for each k",
          {{"k", "k", Numbers(ks.begin(), ks.end())},
           {sampled ? "sample_inertia" : "inertia", sampled ? "Inertia of the sample" : "Inertia",
            elbowInertias(scene)}}};
}

}  // namespace

std::vector<ResultTable> tablesOf(const Scene& scene, std::size_t maxRows) {
  std::vector<ResultTable> tables;
  tables.push_back(centresTable(scene, "centres", "Centres, in the data's units",
                                scene.run.centres(), scene.sizes()));
  tables.push_back(clustersTable(scene));
  tables.push_back(assignmentsTable(scene, maxRows));
  tables.push_back(elbowTable(scene));
  if (scene.confusion) tables.push_back(scene.confusion->table("Labels against clusters"));
  tables.push_back(
      centresTable(scene, "start", "Where the centres started", scene.run.firstCentres(), {}));
  return tables;
}

}  // namespace converge::kmeans
