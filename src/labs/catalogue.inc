// One line for each lab, in the gallery's order: the function that returns its declaration.
LAB(pcaDeclaration)
LAB(gradientDescentLab)
LAB(mcmcLab)
LAB(pageRankDeclaration)
