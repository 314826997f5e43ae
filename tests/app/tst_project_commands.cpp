// runs, compare and report, as a script uses them.

#include "core/base/shell.h"
#include "core/base/system.h"
#include "core/project/project.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr const char* hostileName = "=1+1 <script>alert(\"&\")</script> | *é* %1 [a](b)";

QJsonObject jsonOf(const QStringList& arguments)
{
    return QJsonDocument::fromJson(runProgram(arguments + QStringList{"--json"}).out).object();
}

QString idsIn(const QJsonObject& json)
{
    QStringList ids;
    for (const QJsonValue run : json["runs"].toArray())
        ids << QString::number(run["id"].toInt());
    return ids.join(' ');
}

bool isInOrder(const QString& text, const QStringList& parts)
{
    qsizetype place = 0;
    return std::ranges::all_of(parts,
                               [&](const QString& part) { return (place = text.indexOf(part, place)) >= 0; });
}

} // namespace

class ProjectCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_project = m_scratch->write("p.wbproj", readFile(everyKindPath()));
    }

    void runsAreChosenAndFound()
    {
        QCOMPARE(idsIn(jsonOf({"runs", m_project, "first", "3-4,previous"})), "1 3 4 8");
        QCOMPARE(idsIn(jsonOf({"runs", m_project, "--find", "TUNED solver"})), "4");
        QCOMPARE(idsIn(jsonOf({"runs", m_project, "--find", "g27.fasta"})), "5");
        VERIFY_CONTAINS(runProgram({"runs", m_project, "12"}).err, "has no run 12");
        QCOMPARE(runProgram({"runs", m_project, "latest"}).exitCode, 2);
        QCOMPARE(runProgram({"runs", m_project, "--delete"}).exitCode, 2);
    }

    void runsAreNamedNotedAndMoved()
    {
        const QString other = m_scratch->path("other.wbproj");
        runProgram({"runs", m_project, "5", "--name", hostileName, "--note", "two\nlines"});
        const Run before = Project::open(m_project).run(5);
        QCOMPARE(before.name + before.note, hostileName + QString("two\nlines"));
        QCOMPARE(idsIn(jsonOf({"runs", m_project, "5", "--copy-to", other, "--delete"})), "1");
        QCOMPARE(idsIn(jsonOf({"runs", m_project})), "1 2 3 4 6 7 8 9");
        QVERIFY(!readFile(m_project).contains("<script>"));
        QCOMPARE(Project::open(other).run(1).result, before.result);
        QCOMPARE(Project::open(other).blocks(1, "match.length"),
                 Project::open(everyKindPath()).blocks(5, "match.length"));
        VERIFY_CONTAINS(runProgram({"runs", m_project, "1", "--copy-to", m_project, "--delete"}).err,
                        "already");
        QCOMPARE(Project::open(m_project).runs().size(), 8);
    }

    /// Root may write anything, so it gives that right up.
    void aReadOnlyProjectOpensAndRefusesChanges()
    {
        const auto run = [this](const QString& command) {
            const char* as =
                isWindows ? "" : "[ $(id -u) != 0 ] || as='setpriv --bounding-set -dac_override'; $as ";
            return runTyped(as + ("warpbench " + command.arg(commandLine({m_project}))));
        };
        QFile::setPermissions(m_project, QFile::ReadOwner);
        VERIFY_CONTAINS(run("compare %1 8 9").out, "No change");
        for (const char* command :
             {"runs %1 1 --delete", "runs %1 1 --name x", "again %1 1", "doctor --project %1"})
            VERIFY_CONTAINS(run(command).err, m_project + ": it is read-only");
        QVERIFY(readFile(m_project) == readFile(everyKindPath()));
    }

    void failIfSlowerSetsTheExitCode()
    {
        const auto check = [](const QString& earlier, const QString& later, const QString& limit) {
            return runProgram({"compare", repeatsPath(), earlier, later, "--fail-if-slower", limit});
        };
        QCOMPARE(check("1", "2", "0").exitCode, 0);
        QCOMPARE(check("8", "9", "4%").exitCode, 0);
        QCOMPARE(check("9", "8", "1").exitCode, 0);
        const Outcome slower = check("8", "9", "2.5");
        QCOMPARE(slower.exitCode, 1);
        VERIFY_CONTAINS(slower.err, "Slower by more than 2.5%: diffuse (+3.3%)");
        VERIFY_CONTAINS(check("2", "1", "5").err, "within noise");
        VERIFY_CONTAINS(check("8,9", "10,11", "5").err, "not repeats, since they differ in: Command.");
        QCOMPARE(check("8", "9", "five").exitCode, 2);
        VERIFY_CONTAINS(runProgram({"compare", m_project, "1", "2", "--fail-if-slower", "5"}).err,
                        "cannot judge");
    }

    void aComparisonHasItsJsonKeys()
    {
        const QJsonObject json = jsonOf({"compare", repeatsPath(), "8,10,12", "9,11,13"});
        QCOMPARE(json["verdict"]["headline"].toString(), "Slower");
        QCOMPARE(json["before"].toArray().size(), 3);
        const QJsonValue kernels = json["changes"][1];
        QCOMPARE(kernels["name"].toString() + kernels["verdict"].toString(), "kernelsslower");
        QVERIFY(2 < kernels["low_percent"].toDouble() && kernels["high_percent"].toDouble() < 4.5);
        QCOMPARE(json["differences"][0]["name"].toString(), "Command");
        QCOMPARE(jsonOf({"compare", everyKindPath(), m_project}).value("verdict")["headline"].toString(),
                 "No change");
    }

    void everyKindLeadsWithItsVerdict_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QStringList>("parts");
        QTest::addColumn<int>("plots");
        const auto row = [](const char* words, const char* verdict, const char* figure, const char* command,
                            int plots) {
            QTest::newRow(words) << QString(words).split(' ')
                                 << QStringList{verdict, figure, "Method", "Machine", "To repeat it", command}
                                 << plots;
        };
        row("report 1", "A stub is loaded", "580.178.04", "warpbench doctor", 0);
        row("report 3", "The GPU was busy 74.7%", "1,200", "warpbench trace record", 1);
        row("report 5", "71.5% of the query", "24,400", "warpbench align -mum", 3);
        row("report 6", "Passed", "76.2 GiB", "warpbench health", 3);
        row("report 7", "One GPU", "3,352 GB/s", "warpbench devices", 6);
        row("report 8", "As fast as", "3,113 GB/s", "warpbench bench", 15);
        row("report 1 6", "1 run needs attention", "Passed", "warpbench doctor", 3);
        row("compare 8 9", "No change", "3,113 GB/s", "warpbench bench", 15);
        row("compare 3 4", "Faster overall", "543 ms", "heat --tuned", 5);
    }

    void everyKindLeadsWithItsVerdict()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QStringList, parts);
        QFETCH(int, plots);
        arguments.insert(1, m_project);
        for (const QString& format : readable({"html", "pdf", "md"})) {
            const QString text = report(arguments, format);
            QVERIFY2(isInOrder(text, parts), qPrintable(format + text.left(2000)));
        }
        const QString html = report(arguments, "html");
        QCOMPARE(html.count("src=\"data:image/png;base64,iVBOR"), plots);
        QCOMPARE(html.count(QRegularExpression("src=|href=|url\\(")), plots);
    }

    void usersTextStaysText()
    {
        Project::open(m_project).annotate(6, hostileName, "# Not a heading\n- nor a list");
        const QStringList arguments{"report", m_project, "6"};
        const QString html = report(arguments, "html");
        VERIFY_CONTAINS(
            html, "<h1>=1+1 &lt;script&gt;alert(&quot;&amp;&quot;)&lt;/script&gt; | *é* %1 [a](b)</h1>");
        QVERIFY(!html.contains("<script"));
        for (const QString& format : readable({"pdf"}))
            VERIFY_CONTAINS(report(arguments, format).simplified(), hostileName);
        const QString markdown = report(arguments, "md");
        VERIFY_CONTAINS(markdown,
                        "## \\=1+1 \\<script>alert(\"\\&\")\\</script> \\| \\*é\\* %1 \\[a\\](b)\n");
        VERIFY_CONTAINS(markdown, "\n\\# Not a heading<br>- nor a list\n");
        VERIFY_CONTAINS(report(arguments, "csv"), "\n6,\"health\",\"'=1+1 <script>alert(\"\"&\"\")</script>");
    }

    void numbersAreExactInEveryLocale()
    {
        const double triad = Project::open(m_project).run(8).result["results"][9]["median"].toDouble();
        for (const char* format : {"csv", "json"}) {
            const QStringList arguments{"report", m_project, "8", "--format", format};
            const QByteArray german = runProgram(arguments, {}, {"LC_ALL=de_DE.UTF-8"}).out;
            QVERIFY(german == runProgram(arguments).out);
            VERIFY_CONTAINS(german, QString::number(triad, 'g', QLocale::FloatingPointShortest));
        }
        VERIFY_CONTAINS(report({"compare", m_project, "3", "4"}, "csv"), ",600,6,-99.9");
    }

    void anAnonymousReportNamesNobody()
    {
        QDir(m_scratch->path()).mkpath("top secret");
        const QString genome = m_scratch->write(
            "top secret/g.fa", ">/srv/secret/chr1\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n>x\n");
        const QString log = m_scratch->write(
            "top secret/log",
            "kim@secretbox:/mnt/secret/a$ CUDA driver version is insufficient for CUDA runtime version\n");
        QFile::remove(m_project);
        runProgram({"align", "-C", "-o", genome + ".out", "--project", m_project, genome, genome});
        runProgram({"doctor", "--log", log, "--project", m_project});
        runProgram({"doctor", "--program", programPath(), "--env", "CUDA_HOME=/secret/cuda", "--project",
                    m_project});
        for (const QString& format : readable({"html", "pdf", "md", "csv", "json"})) {
            VERIFY_CONTAINS(report({"report", m_project}, format), "secret");
            for (const QStringList& arguments :
                 {QStringList{"report", m_project}, {"compare", m_project, "2", "3"}}) {
                const QString text = report(arguments + QStringList{"--anonymous"}, format)
                                         .remove(QRegularExpression("base64,[^\"]*"));
                QVERIFY(text.size() > 200);
                for (const QString& word : {QString("secret"), m_scratch->path(),
                                            QCoreApplication::applicationDirPath().section('/', 0, -2)})
                    QVERIFY2(!text.contains(word),
                             qPrintable(format + text.mid(text.indexOf(word) - 100, 200)));
            }
        }
    }

    void noOutputReplacesAProject()
    {
        const Scratch inputs;
        const QString genome = inputs.write("g.fa", ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n");
        const QStringList align{"align", "--gapped", "--summary", genome, genome};
        const QString renamed = inputs.write("project", readFile(m_project));
        for (const QStringList& command :
             QList<QStringList>{{"report", m_project, "--format", "pdf", "-o"},
                                {"compare", m_project, "8", "9", "--format", "md", "-o"},
                                {"trace", "export", everyKindPath(), "--format", "csv", "-o"},
                                {"doctor", "--log", genome, "--save-snapshot"},
                                align + QStringList{"-o"},
                                align + QStringList{"--plot"},
                                align + QStringList{"--differences"},
                                align + QStringList{"--breakpoints"}})
            VERIFY_CONTAINS(runProgram(command + QStringList{renamed}).err, "would destroy it");
        QVERIFY(readFile(renamed) == readFile(m_project));
        QCOMPARE(runProgram({"report", m_project, "-o", m_scratch->path("r.docx")}).exitCode, 2);
        QVERIFY(readFile(m_project) == readFile(everyKindPath()));
        QCOMPARE(m_scratch->fileNames(), QStringList{"p.wbproj"});
    }

private:
    /// Windows has no pdftotext. The trial of its installer reads the PDF that it makes.
    static QStringList readable(QStringList formats)
    {
        if (isWindows)
            formats.removeAll("pdf");
        return formats;
    }

    /// Of a PDF, the text that a reader finds in it.
    QString report(const QStringList& arguments, const QString& format) const
    {
        const QString path = m_scratch->path("report." + format);
        QFile::remove(path);
        const Outcome outcome = runProgram(arguments + QStringList{"-o", path});
        if (outcome.exitCode != 0)
            return outcome.err;
        return format == "pdf" ? runScript("pdftotext -layout \"$1\" -", {path}).out : readFile(path);
    }

    std::unique_ptr<Scratch> m_scratch;
    QString m_project;
};

QTEST_GUILESS_MAIN(ProjectCommandsTest)
#include "tst_project_commands.moc"
