#include "core/genome/formats/bam_writer.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/genome/formats/hts_files.h"

#include <htslib/sam.h>

namespace warpbench::genome {
namespace {

using HtsFile = std::unique_ptr<htsFile, decltype([](htsFile* file) { (void)hts_close(file); })>;
using Header = std::unique_ptr<sam_hdr_t, decltype([](sam_hdr_t* header) { sam_hdr_destroy(header); })>;
using Record = std::unique_ptr<bam1_t, decltype([](bam1_t* record) { bam_destroy1(record); })>;

void require(bool hasWorked)
{
    if (!hasWorked)
        throw JobError("The BAM file could not be written.",
                       "Check that its disk has room for the alignments as SAM too.");
}

std::string_view columnOf(std::string_view line, int index)
{
    for (; index > 0; --index)
        line.remove_prefix(line.find('\t') + 1);
    return line.substr(0, line.find('\t'));
}

} // namespace

BamWriter::BamWriter(const QString& path)
    : m_folder(scratchPatternBeside(path)), m_records(m_folder.filePath("records"))
{
    hts_set_log_level(HTS_LOG_OFF);
    require(m_folder.isValid() && m_records.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
}

void BamWriter::add(std::string_view sam)
{
    const qint64 start = m_records.pos();
    for (std::size_t begin = 0, end = 0; begin < sam.size(); begin = end + 1) {
        end = sam.find('\n', begin);
        const std::string_view line = sam.substr(begin, end - begin);
        if (line.starts_with("@SQ\t"))
            m_references.emplace(columnOf(line, 1).substr(3), m_references.size());
        if (line.starts_with('@')) {
            (m_header += line.starts_with("@HD\t") ? "@HD\tVN:1.6\tSO:coordinate" : line) += '\n';
            continue;
        }
        const auto reference = m_references.find(std::string(columnOf(line, 2)));
        Place& place = m_places.emplace_back(Place{reference == m_references.end() ? ~0U : reference->second,
                                                   0, start + static_cast<qint64>(begin), std::ssize(line)});
        place.position = QByteArrayView(columnOf(line, 3)).toUInt();
    }
    require(m_records.write(sam.data(), static_cast<qint64>(sam.size())) == std::ssize(sam));
}

void BamWriter::writeSorted(OutputFile& output, const std::stop_token& stop)
{
    std::ranges::sort(m_places);
    const QString path = m_folder.filePath("sorted.bam");
    compressInto(path, stop);
    m_records.remove();
    copyFile(path, output, stop);
}

void BamWriter::compressInto(const QString& path, const std::stop_token& stop)
{
    HtsFile file(hts_open(wholePathOf(path).constData(), "wb"));
    const Header header(sam_hdr_parse(m_header.size(), m_header.c_str()));
    const Record record(bam_init1());
    require(file && header && record);
    if (threadCount() > 1)
        hts_set_threads(file.get(), threadCount());
    require(sam_hdr_write(file.get(), header.get()) == 0);
    std::string line;
    for (const Place& place : m_places) {
        throwIfStopped(stop);
        line.resize(static_cast<std::size_t>(place.size));
        require(m_records.seek(place.offset) && m_records.read(line.data(), place.size) == place.size);
        const std::string name(columnOf(line, 0));
        if (kstring_t text{line.size(), line.size() + 1, line.data()};
            sam_parse1(&text, header.get(), record.get()) < 0)
            throw InputError(QString("BAM cannot hold the alignment of '%1'.").arg(name.c_str()),
                             "Write PAF.");
        require(sam_write1(file.get(), header.get(), record.get()) >= 0);
    }
    require(hts_close(file.release()) == 0);
}

void writeBamIndex(const Destination& bam)
{
    hts_set_log_level(HTS_LOG_OFF);
    const HtsFile file(hts_open(wholePathOf(bam.path).constData(), "rb"));
    const Header header(file ? sam_hdr_read(file.get()) : nullptr);
    require(header != nullptr);
    hts_pos_t longest = 0;
    for (int reference = 0; reference < sam_hdr_nref(header.get()); ++reference)
        longest = std::max(longest, sam_hdr_tid2len(header.get(), reference));
    writeIndex(bam, ".bai", longest, [](const char* path, const char* index, int binBits) {
        return sam_index_build3(path, index, binBits, threadCount() - 1) == 0;
    });
}

} // namespace warpbench::genome
