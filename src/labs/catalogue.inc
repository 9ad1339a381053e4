// One line for each lab, in the gallery's order: its folder, and the function that declares it.
LAB("linear-algebra/pca", pcaDeclaration)
LAB("optimization/gradient-descent", gradientDescentLab)
LAB("sampling/mcmc", mcmcLab)
LAB("linear-algebra/pagerank", pageRankDeclaration)
LAB("fitting/regression", regressionLab)
LAB("uncertainty/error-propagation", errorPropagationLab)
LAB("linear-algebra/power-method", powerMethodDeclaration)
LAB("learning/k-means", kMeansDeclaration)
