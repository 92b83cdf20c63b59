from collections import defaultdict

from atlas.programs.codes import sizes_of
from atlas.programs.mutation import mutation_edges
from atlas.programs.space import all_programs
from atlas.search.mutants import mutants_of


def test_mutants_are_the_neighbours_of_the_same_size_and_one_larger():
    codes = all_programs(4)
    edges, sizes, expected = mutation_edges(codes), sizes_of(codes), defaultdict(set)
    for lower, higher in zip(edges.lower, edges.higher, strict=True):
        if sizes[higher] - sizes[lower] <= 1:
            expected[lower].add(codes[higher])
        if sizes[higher] == sizes[lower]:
            expected[higher].add(codes[lower])
    found = [mutants.tolist() for mutants in mutants_of(codes, 4)]
    assert found == [sorted(expected[place]) for place in range(len(codes))]
