// A marker is planted in every string of a run of every kind, and looked for in all that is made to be
// shared.

#include "core/base/json.h"
#include "core/base/system.h"
#include "core/doctor/doctor_job.h"
#include "core/job/run.h"
#include "core/kinds/kinds.h"
#include "core/kinds/nodes/survey.h"
#include "core/project/project.h"
#include "core/report/anonymiser.h"
#include "core/report/data_export.h"
#include "core/report/document.h"
#include "tests/support/dna_maker.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QRegularExpression>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr const char* marker = "zq7marker";

using Change = std::function<QString(const QString& place, const QString& text)>;

/// A place is such as /run/inputs/path, and so stands for all the items of a list. Each object also gets a
/// field that no version has.
// NOLINTNEXTLINE(misc-no-recursion)
QJsonValue planted(const QJsonValue& json, const QString& place, const Change& change)
{
    if (json.isString())
        return change(place, json.toString());
    QJsonArray items;
    for (const QJsonValue item : json.toArray())
        items << planted(item, place, change);
    if (json.isArray())
        return items;
    QJsonObject object = json.toObject();
    for (auto member = object.begin(); member != object.end(); ++member)
        *member = planted(*member, place + '/' + member.key(), change);
    if (const QString added = change(place + "/new_field", {}); !added.isEmpty())
        object["new_field"] = added;
    return json.isObject() ? object : json;
}

Run planted(const Run& run, const Change& change)
{
    const QJsonValue json = planted(QJsonObject{{"run", run.toJson()}, {"bulk", run.bulk}}, {}, change);
    Run result = Run::fromJson(json["run"].toObject());
    result.bulk = json["bulk"].toObject();
    return result;
}

QStringList placesIn(const Run& run)
{
    QStringList places;
    planted(run, [&](const QString& place, const QString& text) {
        places << place;
        return text;
    });
    places.removeDuplicates();
    return places;
}

/// The run with all its bulk, and its reports and comparisons that have no plots.
QString textsOf(const Run& given, bool isAnonymous)
{
    Anonymiser anonymiser;
    const Run run = isAnonymous ? anonymous(masked(given), anonymiser) : masked(given);
    const QList<DigestedRun> runs{{{}, run, digest(run)}};
    const Comparison comparison(runs, runs);
    return compactText({{"bulk", run.bulk}, {"runs", toJson(runs)}, {"comparison", toJson(comparison)}}) +
           toCsv(runs) + toCsv(comparison) + toMarkdown(Document::of(runs)) +
           toMarkdown(Document::of(comparison));
}

QString around(const QString& text, const QString& word)
{
    const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
    return at < 0 ? QString() : text.mid(std::max<qsizetype>(0, at - 80), 160);
}

} // namespace

class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QByteArray genome = DnaMaker(1).bases(20'000);
        const QString reference = m_scratch.write("r.fa", ">chrSecret\n" + genome);
        const QString queries =
            m_scratch.write("q.fa", ">found\n" + genome.first(3000) + "\n>lostSecret\nACGT");
        for (const char* preset : {"auto", "map-ont"}) {
            QCOMPARE(runProgram({"map", "-C", "-x", preset, "-R", R"(@RG\tID:a)", "-o",
                                 m_scratch.path("o.sam"), "--project", m_mappings, reference, queries})
                         .exitCode,
                     0);
        }
        const QString genes =
            m_scratch.write("g.gff", "chrSecret\t.\tCDS\t901\t1200\t.\t+\t0\tID=geneSecret;product=Secret\n");
        const QString strain =
            m_scratch.write("strainSecret.fa", ">contigSecret\n" + QByteArray(genome).remove(1000, 100));
        QCOMPARE(runProgram({"variants", "-C", "--summary", "--genes", genes, "--project", m_mappings,
                             reference, strain, queries})
                     .exitCode,
                 0);
        QCOMPARE(runProgram({"trace", "summary", "--project", m_mappings,
                             dataPath("traces/09_operator_shapes.json"), dataPath("traces/01_before.json")})
                     .exitCode,
                 0);
    }

    void noMarkerGoesOut_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("id");
        QTest::addColumn<bool>("isAnonymous");
        const QString released = dataPath("version-1-33c6822.wbproj");
        for (const auto& [kind, path, id] : {std::tuple{"doctor", everyKindPath(), 1},
                                             {"trace", everyKindPath(), 3},
                                             {"align", everyKindPath(), 5},
                                             {"health", everyKindPath(), 6},
                                             {"devices", everyKindPath(), 7},
                                             {"bench", everyKindPath(), 8},
                                             {"gapped", released, 2},
                                             {"import", released, 4},
                                             {"log", released, 5},
                                             {"contigs", m_mappings, 1},
                                             {"reads", m_mappings, 2},
                                             {"variants", m_mappings, 3},
                                             {"steps", m_mappings, 4},
                                             {"nodes", everyKindPath(), 6}}) {
            QTest::addRow("%s, a secret", kind) << path << id << false;
            QTest::addRow("%s, a name", kind) << path << id << true;
        }
    }

    void noMarkerGoesOut()
    {
        QFETCH(QString, path);
        QFETCH(int, id);
        QFETCH(bool, isAnonymous);
        const Project source = Project::open(path);
        Run run = source.run(id);
        if (QString(QTest::currentDataTag()).startsWith("nodes"))
            run = nodes::runOf(run.request, {{"rack1", run, {}}, {"rack2", std::nullopt, "It is down."}});
        run.note = "A note.";
        run.notices << Notice{true, "A warning."};
        const auto plantedIn = [&, seed = QString(isAnonymous ? " " : " API_KEY=") +
                                          marker](const QStringList& places) {
            return planted(run, [&](const QString& place, const QString& text) {
                return places.contains(place) ? text + seed : text;
            });
        };

        // One at a time, since a run whose kind or mode has a marker is refused, which would hide the rest.
        QStringList usable;
        for (const QString& place : placesIn(run)) {
            QString texts;
            if (!errorFrom([&] { texts = textsOf(plantedIn({place}), isAnonymous); }))
                usable << place;
            QCOMPARE(place + around(texts, marker), place);
        }
        QCOMPARE_GE(usable.size(), placesIn(run).size() - 5);

        const Run marked = plantedIn(usable);
        QVERIFY(compactText(marked.toJson()).count(marker) >= 10);
        const Scratch scratch;
        const QString project = scratch.path("p.wbproj");
        for (int copy = 0; copy < 2; ++copy)
            Project::openOrCreate(project).addRun(marked, source.spoolOf(id));
        for (const QStringList& command :
             {QStringList{"report", project, "1"}, {"compare", project, "1", "2"}}) {
            for (const char* format : {"html", "pdf"})
                QCOMPARE(around(drawn(command, scratch.path("r.") + format, isAnonymous), marker), "");
        }
        if (run.request.kind == "doctor") {
            doctor::saveSnapshot(doctor::snapshotOf(marked), {scratch.path("s.json")});
            QCOMPARE(around(readFile(scratch.path("s.json")), marker), "");
        }
    }

    /// Those come from blocks, not from the run's strings.
    void plotsNameNoKernelAndNoRecord()
    {
        if (isWindows)
            QSKIP("Windows has no pdftotext.");
        const Scratch scratch;
        for (const auto& [path, id, name] : {std::tuple{everyKindPath(), "3", "diffuse"},
                                             {everyKindPath(), "5", "G27"},
                                             {m_mappings, "1", "Secret"},
                                             {m_mappings, "3", "Secret"}}) {
            const QStringList command{"report", path, id};
            VERIFY_CONTAINS(drawn(command, scratch.path("r.pdf"), false), name);
            QCOMPARE(around(drawn(command, scratch.path("r.pdf"), true), name), "");
        }
    }

private:
    /// The text that a reader finds in it. One that fails gives the marker, and so fails the test.
    static QString drawn(const QStringList& command, const QString& path, bool isAnonymous)
    {
        const Outcome outcome =
            runProgram(command + QStringList{"-o", path} + QStringList(isAnonymous ? 1 : 0, "--anonymous"));
        if (outcome.exitCode != 0)
            return QString("%1: exit code %2. %3").arg(marker).arg(outcome.exitCode).arg(outcome.err);
        const QString text = path.endsWith(".pdf") && !isWindows
                                 ? runScript(R"(pdftotext "$1" - && pdfinfo "$1")", {path}).out
                                 : readFile(path);
        return outcome.out + outcome.err +
               text.normalized(QString::NormalizationForm_KC).remove(QRegularExpression("base64,[^\"]*"));
    }

    Scratch m_scratch;
    QString m_mappings = m_scratch.path("mappings.wbproj");
};

QTEST_GUILESS_MAIN(SharingTest)
#include "tst_sharing.moc"
