#include "cuda/genome/extend/gpu_piece_aligner.h"
#include "tests/support/dna_maker.h"
#include "tests/support/program.h"
#include "tests/support/real_gpu.h"

using namespace warpbench;
using namespace warpbench::test;

class GpuMappingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { openGpuOrSkip(m_gpu); }

    void everyPresetGivesTheCpusBytes()
    {
        for (unsigned seed = 0;
             const char* preset : {"auto", "asm5", "asm20", "distant", "map-hifi", "map-ont"}) {
            const QStringList job = jobOf(seed, 600'000, seed % 2 == 1 && seed > 1 ? 80 : 3)
                                    << "-x" << preset;
            ++seed;
            QCOMPARE(outputOf(job, "--device gpu"), outputOf(job, "--device cpu"));
        }
    }

    void variantsAreTheCpus()
    {
        QStringList job = jobOf(9, 600'000, 3);
        job.front() = "variants";
        const QByteArray queries = readFile(job.back());
        m_scratch.write("q.fa", queries.first(queries.indexOf(">empty")));
        QCOMPARE(outputOf(job, "--device gpu"), outputOf(job, "--device cpu"));
    }

    /// A job gives its longest pieces to the CPU, so this is what tries them on the GPU.
    void piecesOfEveryShapeGetTheCpusEdits()
    {
        using namespace genome;
        DnaMaker maker(11);
        std::vector<Piece> pieces;
        std::vector<std::uint8_t> bases;
        for (int index = 0; index < 400; ++index) {
            const QByteArray reference =
                maker.bases(1 + maker.below(qsizetype{8} << (index % 10)), "AACCGGTTN");
            const QByteArray query = maker.changed(maker.rearranged(reference, index % 2), 60, 30) + 'A';
            pieces.push_back({bases.size(), static_cast<uint32_t>(query.size()),
                              static_cast<uint32_t>(reference.size()), static_cast<uint32_t>(maker.below(90)),
                              index % 3 * 150});
            for (const char base : QByteArray(query + reference))
                bases.push_back(static_cast<std::uint8_t>(
                    std::min<std::size_t>(std::string_view("ACGT").find(base), 15)));
        }
        const PieceAligner onGpu =
            gpu::makeGpuPieceAligner(std::make_shared<gpu::SharedGpu>(std::nullopt, 50 << 20));
        for (const TwoPieceScores& scores : {TwoPieceScores{{2, -4, -4}, 4, 2, 24, 1},
                                             {{1, -19, -19}, 39, 3, 81, 1},
                                             {{3, -1, -4}, 13, 1, 13, 1}}) {
            const AlignedPieces expected = alignPiecesOnCpu({pieces, bases, scores}, {});
            const AlignedPieces found = onGpu({pieces, bases, scores}, {});
            for (std::size_t index = 0; index < pieces.size(); ++index)
                QVERIFY2(std::ranges::equal(found.editsOf(index), expected.editsOf(index)) &&
                             found.answers[index].hasDropped == expected.answers[index].hasDropped,
                         qPrintable(QString::number(index)));
        }
    }

    /// First the searches take several launches, and then the index has no room.
    void littleMemoryChangesNothing()
    {
        const QStringList job = jobOf(7, 12'000'000, 10);
        const QByteArray expected = outputOf(job, "--device cpu");
        for (const char* options : {"--gpus all --gpu-memory 300M", "--device gpu --gpu-memory 56M"})
            QCOMPARE(outputOf(job, options), expected);
        VERIFY_CONTAINS(runProgram(job + QStringList{"--device", "gpu", "--gpu-memory", "56M"}).err,
                        "the CPU searches it");
    }

private:
    QStringList jobOf(unsigned seed, qsizetype bases, int errors) const
    {
        DnaMaker maker(seed);
        const QByteArray genome = maker.genome(bases);
        const QByteArray relative = maker.changed(maker.rearranged(genome, 100), errors, errors / 3);
        QByteArray queries = ">whole\n" + relative + "\n>empty\n";
        for (int read = 0; read < 300; ++read)
            queries += '>' + QByteArray::number(read) + '\n' +
                       reverseComplementOf(relative.mid(maker.below(bases), maker.below(4000))) + '\n';
        return {"map", m_scratch.write("r.fa", ">r\n" + genome), m_scratch.write("q.fa", queries)};
    }

    static QByteArray outputOf(const QStringList& job, const QString& options)
    {
        const Outcome outcome = runProgram(job + options.split(' '));
        [&] { QVERIFY2(outcome.exitCode == 0 && outcome.out.count('\n') > 200, qPrintable(outcome.err)); }();
        return outcome.out;
    }

    Scratch m_scratch;
    std::unique_ptr<gpu::Gpu> m_gpu;
};

QTEST_GUILESS_MAIN(GpuMappingTest)
#include "tst_gpu_mapping.moc"
