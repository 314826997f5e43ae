#pragma once

#include "core/base/error.h"

namespace warpbench {

/// What a file holds, as far as that decides whether it may be replaced.
enum class Content : std::uint8_t {
    Nothing,
    // Warpbench writes these.
    JobOutput, ///< Matches or alignments.
    Variants,
    Callable,
    Index, ///< Of a BAM or VCF file.
    Differences,
    Identities,
    Snapshot,
    Report,
    Picture, ///< PNG, PDF or SVG.
    TraceExport,
    Tuning,
    Capture,
    Array,     ///< It looks like any other, so it is never known again.
    Recording, ///< A trace's own file, as it was first saved.
    Project,
    // And never these.
    Sequences,
    OtherTrace,
    Program, ///< Or its source.
    Unknown, ///< Such as notes, a table or a photograph.
};

/// By the file's first and last bytes, whatever it is called. Only source code is known by its name.
Content contentOf(const QString& path);

/// As in "a project".
QString nameOf(Content content);

/// How a trace that Warpbench exports as JSON begins.
constexpr const char* traceExportStart = R"({"schemaVersion":1,"displayTimeUnit":"ns","dropped":)";

/// How the results of tuning begin, as T4 and as macros.
constexpr const char* t4Start = "{\n    \"metadata\": {\n        \"autotuner\": \"Warpbench\"";
constexpr const char* definesStart = "// The best variant that Warpbench found.\n";

constexpr const char* captureStart = "Warpbench capture "; ///< Its format's number follows.

constexpr const char* vcfStart = "##fileformat=VCFv4.2\n##source=Warpbench\n";

namespace identityStart {
constexpr const char* table = "a\tb\tidentity\ta_aligned\tb_aligned\tsnps\tnote\n";
constexpr const char* groups = "genome\tgroup\trepresentative\n";
} // namespace identityStart

/// The first lines of the tables that Warpbench writes. One to which someone has added a column is theirs.
namespace csvHeader {
constexpr const char* differences =
    "reference,reference_position,kind,length,reference_bases,query_bases,query,query_position,strand\n";
constexpr const char* breakpoints = "kind,length,query,query_before,reference_before,position_before,"
                                    "query_after,reference_after,position_after\n";
constexpr const char* events =
    "sample,kind,record,start,end,length,other_place,genes,contig,contig_position,inverted\n";
constexpr const char* genes =
    "sample,state,gene,id,product,changes,worst_change,record,position,start,end,strand,codons\n";
constexpr const char* variants = "record,position,change,samples,effect,gene,protein_change,product\n";
constexpr const char* distances = "snp_distance,";
constexpr const char* tuning = "try,state,time_ms,registers,";
constexpr const char* report = "run,kind,run_name,started,type,group,name,x,value,unit,count,text\r\n";
constexpr const char* comparison = "type,group,name,unit,before,after,before_count,after_count,"
                                   "change_percent,low_percent,high_percent,verdict\r\n";
constexpr const char* trace =
    "start_ns,duration_ns,kind,name,process,thread,gpu,stream,correlation,result,bytes,grid_x,grid_y,grid_z,"
    "block_x,block_y,block_z,registers,shared_bytes,local_bytes,arguments\r\n";
} // namespace csvHeader

enum class PlotFormat : std::uint8_t { Png, Pdf, Svg };

/// By the extension. Throws if it is none of them.
inline PlotFormat plotFormatOf(const QString& path)
{
    if (path.endsWith(".png", Qt::CaseInsensitive))
        return PlotFormat::Png;
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        return PlotFormat::Pdf;
    if (path.endsWith(".svg", Qt::CaseInsensitive))
        return PlotFormat::Svg;
    throw UsageError(QString("A plot's name must end in .png, .pdf or .svg, unlike '%1'.").arg(path));
}

} // namespace warpbench
