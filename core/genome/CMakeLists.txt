# The stages of a genome job. Each uses only those before it, and none knows a job.

warpbench_library(core_sequence core
    sequence/alphabet.cpp
    sequence/annotated_parsers.cpp
    sequence/annotation.cpp
    sequence/annotation_parser.cpp
    sequence/binary_sequences.cpp
    sequence/fasta_parser.cpp
    sequence/fastq_parser.cpp
    sequence/feature_table.cpp
    sequence/fragment_writer.cpp
    sequence/genetic_code.cpp
    sequence/gff_features.cpp
    sequence/job_inputs.cpp
    sequence/name_checker.cpp
    sequence/packed_text.cpp
    sequence/parser.cpp
    sequence/query_batch.cpp
    sequence/reference.cpp
    sequence/repeat_finder.cpp
    sequence/sequence_reader.cpp
    sequence/size_checker.cpp)
target_link_libraries(core_sequence PUBLIC core_input)

warpbench_library(core_seed core
    seed/cpu_matcher.cpp
    seed/match_block.cpp
    seed/match_merger.cpp
    seed/matcher.cpp
    seed/mum_filter.cpp
    seed/page_set.cpp
    seed/reference_search.cpp
    seed/sampled_index.cpp
    seed/strand_probe.cpp
    seed/suffix_sorter.cpp)
target_link_libraries(core_seed PUBLIC core_sequence)

warpbench_library(core_chain core
    chain/anchor_finder.cpp
    chain/chain_joiner.cpp
    chain/chainer.cpp
    chain/query_claims.cpp
    chain/scored_chain.cpp)
target_link_libraries(core_chain PUBLIC core_seed)

warpbench_library(core_extend core
    extend/alignment.cpp
    extend/backend.cpp
    extend/batch_aligner.cpp
    extend/chain_aligner.cpp
    extend/chain_plan.cpp
    extend/crowd.cpp
    extend/draft.cpp
    extend/edit_path.cpp
    extend/extender.cpp
    extend/path_cutter.cpp
    extend/piece_aligner.cpp
    extend/piece_queue.cpp
    extend/strand_aligner.cpp)
target_link_libraries(core_extend PUBLIC core_chain)
# Its wide vectors never pass between functions that were built for different processors.
set_source_files_properties(extend/extender.cpp extend/piece_aligner.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)

warpbench_library(core_call core
    call/alignment_set.cpp
    call/alleles.cpp
    call/assembly_quality.cpp
    call/breakpoints.cpp
    call/core_snps.cpp
    call/coverage.cpp
    call/differences.cpp
    call/effects.cpp
    call/flanks.cpp
    call/gap_events.cpp
    call/gene_states.cpp
    call/haplotype_calls.cpp
    call/haplotypes.cpp
    call/inversions.cpp
    call/junction_cycles.cpp
    call/mapping_quality.cpp
    call/non_variants.cpp
    call/one_to_one.cpp
    call/placement.cpp
    call/rearrangements.cpp
    call/regions.cpp
    call/repairs.cpp
    call/segments.cpp
    call/whole_frames.cpp)
target_link_libraries(core_call PUBLIC core_extend)

warpbench_library(core_formats core
    formats/bam_writer.cpp
    formats/delta_format.cpp
    formats/difference_csv.cpp
    formats/gapped_format.cpp
    formats/hts_files.cpp
    formats/paf_format.cpp
    formats/row_format.cpp
    formats/sam_format.cpp
    formats/vcf_format.cpp)
target_link_libraries(core_formats PUBLIC core_call core_output core_report PRIVATE hts::hts)

warpbench_require_stage_order()
