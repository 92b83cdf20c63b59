// The keys of the graph.
CREATE CONSTRAINT atlas_program_name IF NOT EXISTS FOR (program:Program) REQUIRE program.name IS UNIQUE;
CREATE CONSTRAINT atlas_program_rank IF NOT EXISTS FOR (program:Program) REQUIRE program.rank IS UNIQUE;
CREATE CONSTRAINT atlas_mutation_code IF NOT EXISTS FOR (mutation:Mutation) REQUIRE mutation.code IS UNIQUE;
CREATE CONSTRAINT atlas_motif_name IF NOT EXISTS FOR (motif:Motif) REQUIRE motif.name IS UNIQUE;
CREATE CONSTRAINT atlas_subject_name IF NOT EXISTS FOR (subject:Subject) REQUIRE subject.name IS UNIQUE;
CREATE CONSTRAINT atlas_subject_lock IF NOT EXISTS FOR (lock:SubjectLock) REQUIRE lock.name IS UNIQUE;
CREATE CONSTRAINT atlas_fit_id IF NOT EXISTS FOR (fit:Fit) REQUIRE fit.id IS UNIQUE;
CREATE CONSTRAINT atlas_match_id IF NOT EXISTS FOR (found:Match) REQUIRE found.id IS UNIQUE;
CREATE CONSTRAINT atlas_trajectory_id IF NOT EXISTS FOR (found:Trajectory) REQUIRE found.id IS UNIQUE;
