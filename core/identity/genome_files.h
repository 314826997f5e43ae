#pragma once

#include "core/identity/align/genome.h"
#include "core/identity/settings.h"
#include "core/job/job.h"

namespace warpbench::identity {

constexpr qsizetype mostGenomes = 5000;

/// Puts the files of each folder and list in its place, by their whole paths, and fills in `names`. Throws if
/// there are too many.
void gatherGenomes(Settings& settings, const JobContext& context);

/// Adds those of `other` that `settings` lack. Both have been gathered.
void addGenomes(Settings& settings, const Settings& other);

struct GenomeFile {
    Genome genome;
    uint32_t recordCount = 0;
    InputFile input;
};

/// Throws if the file is no genome.
GenomeFile readGenome(const QString& path, const std::stop_token& stop);

/// As a.fna and a.gbk are, or in a download from NCBI any name and then genomic.gbff.
bool areFormsOfOneName(const QString& one, const QString& other);

/// The file with a genome's genes: its own, or else one of the same name beside it whose genes fit. Empty if
/// there is none.
QString findGenes(const QString& path, const std::stop_token& stop);

/// Short names that differ: each file's own without its extensions, and with as many of its folders as it
/// takes.
QStringList labelsOf(const QStringList& paths);

} // namespace warpbench::identity
