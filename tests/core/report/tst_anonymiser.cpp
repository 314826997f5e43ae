#include "core/report/public_fields.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace warpbench;

class AnonymiserTest : public QObject {
    Q_OBJECT

private slots:
    void proseKeepsNoName_data()
    {
        QTest::addColumn<QString>("given");
        for (const char* given :
             {"Cannot read /data/orion/vega.fa: gone.", "in /mnt/My Orion Work/é ü/vega.fa, twice",
              "PATH=/opt/orion/bin:/usr/bin:~/vega/bin", "gcc -I/orion/include -L../vega/lib",
              R"(at C:\Users\Kim Lee\orion\vega.exe now)", R"(\\box3\orion\vega.dll)",
              "(file:///srv/orion/vega.py)", "https://box3.example.org/kim/orion?x=vega",
              "%2Fhome%2Fkim%2Forion and -home-kim-orion", "kim@box3:~/orion$ ./vega",
              "[kim@box3 orion]$ make", "box3:123:456 [0] init.cc:1 NCCL WARN",
              "Mar  3 09:15:01 driver kernel: NVRM: Xid 79",
              "connect to 10.20.30.40 or fe80::a00:27ff:fe4e:66a1 at 08:00:27:4e:66:a1",
              "GPU-7b33380c-930f-c926-d5b8-6e17ec58896c fell",
              R"(loading "C:\Users\Kim Lee\My Driver Work\torch\lib\cudnn64_9.dll" failed)",
              "/a/vega.cu:58 and /b/orion:kim", "Kim and KIM on Box3"})
            QTest::newRow(given) << given;
    }

    void proseKeepsNoName()
    {
        QFETCH(QString, given);
        const QString left = Anonymiser().prose(given);
        const QRegularExpression names(R"(orion|vega|kim|lee|box3|example|driver|é|20\.30|4e|7b33)",
                                       QRegularExpression::CaseInsensitiveOption);
        QVERIFY2(!left.contains(names), qPrintable(left));
    }

    void proseKeepsWhatEveryMachineHas_data()
    {
        QTest::addColumn<QString>("given");
        for (const char* given :
             {"/usr/lib/x86_64-linux-gnu/libcuda.so.1", R"(C:\Windows\System32\nvcuda.dll)",
              "CUDA driver version is insufficient for CUDA runtime version",
              "cudaMalloc failed with cudaErrorMemoryAllocation", "NVIDIA H100 80GB HBM3",
              "NVIDIA A100-PG509-200", "undefined symbol: __nvJitLinkComplete_12_4",
              "The driver is 580.178.04, and the program needs CUDA 13.0."})
            QTest::newRow(given) << given;
    }

    void proseKeepsWhatEveryMachineHas()
    {
        QFETCH(QString, given);
        QCOMPARE(Anonymiser().prose(given), given);
    }

    void aNameKeepsItsStandIn()
    {
        Anonymiser anonymiser;
        QCOMPARE(anonymiser.file("/a/patient.fa"), "file1.fa");
        QCOMPARE(anonymiser.file("other.fa"), "file2.fa");
        QCOMPARE(anonymiser.path("/home/kim/orion/lib/libcudart.so.12"), "/folder1/lib/libcudart.so.12");
        QCOMPARE(anonymiser.path("/home/kim/orion/patient.fa"), "/folder1/file1.fa");
    }

    void aFieldIsPrivateUntilItIsListed()
    {
        using namespace fields;
        const Filter filter = object({{"count size", number()}, {"items", object({{"driver", version()}})}});
        const QJsonDocument given = QJsonDocument::fromJson(
            R"({"count": 3, "size": "kim", "new": 1, "items": [{"driver": "580.1", "owner": "kim"}, "kim", {"driver": "kim"}]})");
        Anonymiser anonymiser;
        QCOMPARE(QJsonDocument(filter(given.object(), anonymiser).toObject()).toJson(QJsonDocument::Compact),
                 R"({"count":3,"items":[{"driver":"580.1"},{"driver":""}]})");
    }
};

QTEST_GUILESS_MAIN(AnonymiserTest)
#include "tst_anonymiser.moc"
