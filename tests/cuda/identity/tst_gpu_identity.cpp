#include "tests/support/program.h"
#include "tests/support/real_gpu.h"
#include "tests/support/strains.h"

using namespace warpbench;
using namespace warpbench::test;

class GpuIdentityTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        std::unique_ptr<gpu::Gpu> gpu;
        openGpuOrSkip(gpu);
    }

    void itGivesTheCpusFigures()
    {
        const Scratch scratch;
        QRandomGenerator random(30);
        const QByteArray repeat = randomBases(random, 1500);
        const QByteArray parent = randomBases(random, 90'000) + repeat + QByteArray("ACGTTGA").repeated(500) +
                                  randomBases(random, 50'000) + repeat;
        for (int number = 0; number < 12; ++number) {
            QByteArray bases = Strain(random, parent, 0.01 * number).bases;
            bases.replace(qsizetype{1000} * number, qsizetype{number} * 30,
                          QByteArray(qsizetype{number} * 31, 'N'));
            const qsizetype cut = qsizetype{256} * number + 159 + number % 3;
            scratch.write(QString("%1.fa").arg(number),
                          asFasta(number == 11 ? QByteArrayList{parent.left(200)}
                                               : QByteArrayList{bases.mid(cut), bases.left(cut)}));
        }
        const QByteArray expected = runProgram({"identity", scratch.path(), "--device", "cpu"}).out;
        QCOMPARE(expected.count('\n'), 67);
        for (const QStringList& options :
             {QStringList{"--device", "gpu"}, {"--gpus", "all"}, {"--device", "gpu", "--gpu-memory", "50M"}})
            QCOMPARE(runProgram(QStringList{"identity", scratch.path()} + options).out, expected);
    }
};

QTEST_GUILESS_MAIN(GpuIdentityTest)
#include "tst_gpu_identity.moc"
