// The tables that the doctor consults: its own rules and versions, and a driver's list of cards.

#include "core/doctor/rules/rulebook.h"
#include "core/doctor/rules/versions.h"
#include "tests/support/findings.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

QString infVerdict(const QByteArray& inf)
{
    Snapshot snapshot;
    snapshot.facts = readLog("Device Key: Enum\\PCI\\VEN_10DE&DEV_0A70&SUBSYS_12D21043&REV_A2");
    checkInf("%X% = S, PCI\\VEN_10DE&DEV_0001\r\n" + inf, "nv.inf", snapshot.facts);
    const Finding finding = diagnose(snapshot).front();
    return finding.cause + ": " + finding.evidence.front();
}

} // namespace

class DoctorTablesTest : public QObject {
    Q_OBJECT

private slots:
    void theDataFilesAreWellFormed()
    {
        QCOMPARE(faultyPatterns(), QStringList());
        QSet<QString> ids;
        for (const Cause& cause : causes())
            ids << cause.id;
        for (const Cause& cause : causes()) {
            QVERIFY2(!cause.rules.isEmpty() && !cause.summary.isEmpty(), qPrintable(cause.id));
            QVERIFY2((QStringList{"gpu", "kernel", "driver", "runtime", "program"}.contains(cause.layer)),
                     qPrintable(cause.id));
            QVERIFY2(ids.contains({cause.explains.begin(), cause.explains.end()}), qPrintable(cause.id));
            for (const FixRecipe& fix : cause.fixes)
                QVERIFY2((QStringList{"low", "medium", "high"}.contains(fix.risk)), qPrintable(fix.risk));
        }
    }

    void versionsReachBackToTheStartAndEndInUnknown()
    {
        QCOMPARE(cudaOfDriver({169, 9}).toString(), "1.1");
        QCOMPARE(cudaOfDriver({552, 22}).toString(), "12.4");
        QCOMPARE(driverText(driverFloorOf({11, 8}, false)), "450.80.02");
        QCOMPARE(driverText(driverFloorOf({10, 2}, true)), "441.22");
        QCOMPARE(driverText(driverFloorOf({13, 3}, false)), "580");
        QCOMPARE(generationOf({1, 0}).lastCuda.toString(), "6.5");
        QVERIFY(cudaOfDriver({700, 1}).isNull() && driverFloorOf({14, 0}, false).isNull());
    }

    void anInfListsTheCardOrNot()
    {
        QCOMPARE(infVerdict("%A% = S, PCI\\VEN_10DE&DEV_0A70"), "none: nv.inf lists VEN_10DE&DEV_0A70.");
        VERIFY_CONTAINS(infVerdict("%A% = S, pci\\ven_10de&dev_0a70&subsys_12d21043"), "none: ");
        VERIFY_CONTAINS(infVerdict("%A% = S, PCI\\VEN_10DE&DEV_0A70&SUBSYS_00011028"),
                        "driver-inf-lacks-device: nv.inf lists this chip only for other");
        VERIFY_CONTAINS(infVerdict("; %A% = S, PCI\\VEN_10DE&DEV_0A70"),
                        "driver-inf-lacks-device: nv.inf does not list");
    }
};

QTEST_GUILESS_MAIN(DoctorTablesTest)
#include "tst_doctor_tables.moc"
