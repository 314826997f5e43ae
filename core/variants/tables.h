#pragma once

#include "core/output/destination.h"
#include "core/variants/result.h"

namespace warpbench {
class Project;
}

namespace warpbench::variants {

/// One of a saved run's tables. Its rows are kept as text, and split only when they are shown.
class Rows {
public:
    enum class Sort : std::uint8_t { Variants, Events, Regions, Genes };

    /// A place on the reference, from 1.
    struct Place {
        QString sample;
        QString record;
        std::uint32_t position;
    };

    /// Throws if the run is damaged.
    Rows(Sort sort, const Project& project, const Run& run, const std::stop_token& stop);

    std::size_t size() const { return m_starts.size() - 1; }

    /// In the columns of its CSV file.
    QStringList cellsOf(std::size_t row) const;
    Place placeOf(std::size_t row) const;

    /// The rows that have every word of `search`.
    std::vector<std::size_t> find(const QString& search, const std::stop_token& stop) const;

    void writeCsv(std::span<const std::size_t> rows, const Destination& destination,
                  const std::stop_token& stop) const;

    /// For variants: the columns of the VCF's record.
    QStringList columnsOf(std::size_t row) const { return QString::fromUtf8(lineOf(row)).split('\t'); }

private:
    QByteArrayView lineOf(std::size_t row) const;

    Sort m_sort;
    QByteArray m_text;
    std::vector<qsizetype> m_starts;
    QStringList m_samples;
};

/// What can be saved of a run.
enum class Part : std::uint8_t { Vcf, Callable, Core, Distances, Events, Genes };

Content contentOf(Part part);

/// Throws if the run has no such part.
void savePart(Part part, const Project& project, const Run& run, const Destination& destination,
              const std::stop_token& stop);

QByteArray loadText(const Project& project, const Run& run, const char* series, const std::stop_token& stop);

/// Puts blanks for the underscores of its first word, such as stop_gained. A name that follows keeps its own.
QString termInWords(const QString& text);

} // namespace warpbench::variants
