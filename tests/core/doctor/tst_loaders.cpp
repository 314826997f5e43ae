// Seeded layouts of libraries. A program reports from which folder it really got one, and the doctor must
// name the same.

#include "core/base/process.h"
#include "core/doctor/loader/loader.h"
#include "tests/support/scratch.h"
#include "tests/support/toolchain.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

constexpr const char* mainSource =
    "#include <stdio.h>\nconst char* middle(void); int main(void) { printf(\"%s\", middle()); }";
constexpr const char* middleSource = "const char* where(void); const char* middle(void) { return where(); }";

QString folderOf(const QString& path)
{
    return path.isEmpty() ? path : QFileInfo(path).dir().canonicalPath();
}

QString predicted(const QString& program, const HostEnvironment& here, const QString& name)
{
    const Loader loader(readBinary(program, Binary::Depth::Needs), here, Binary::Depth::Needs);
    for (const Load& load : loader.loads()) {
        if (load.name.endsWith(name))
            return folderOf(load.path);
    }
    return {};
}

/// Through a shell, to start it in its working folder.
QString actual(const QStringList& command, const HostEnvironment& here)
{
    QString path =
        runProcess({"sh", QStringList{"-c", R"(cd "$0" && exec "$@")", here.workingFolder} + command, 300,
                    here.variables},
                   {})
            .output;
    if (path.mid(1, 1) == ":")
        path = here.variable("WINEPREFIX") + "/dosdevices/" + path.left(2).toLower() +
               path.mid(2).replace('\\', '/');
    return path.isEmpty() ? path : folderOf(QDir(here.workingFolder).filePath(path));
}

} // namespace

class LoadersTest : public QObject {
    Q_OBJECT

private slots:
    void glibcAgrees()
    {
        const Scratch scratch;
        const QString name = "libcudart.so.99";
        const QStringList library{"-shared", "-fPIC", "-Wl,-soname," + name};
        const QString good = compile("gcc",
                                     "#define _GNU_SOURCE\n#include <dlfcn.h>\nconst char* where(void) { "
                                     "Dl_info i; dladdr(\"\", &i); return i.dli_fname; }",
                                     scratch.path("good"), library);
        const QString narrow =
            compile("gcc", "int x;", scratch.path("narrow"), library + QStringList{"-m32", "-nostdlib"});
        QStringList middles;
        QStringList mains;
        for (const QString& tags : QStringList{"", "disable", "enable"}) {
            const auto path = [&](const QString& folders) {
                return tags.isEmpty()
                           ? QStringList()
                           : QStringList{QString("-Wl,--%1-new-dtags,-rpath,%2").arg(tags, folders)};
            };
            middles << compile("gcc", middleSource, scratch.path("middle" + tags),
                               QStringList{"-shared", "-fPIC", "-Wl,-soname,libmiddle.so", good} +
                                   path("$ORIGIN/../b:${ORIGIN}"));
            for (const QString& direct : QStringList{"--as-needed", "--no-as-needed"})
                mains << compile("gcc", mainSource, scratch.path("main" + tags + direct),
                                 QStringList{middles.back(), "-Wl," + direct, good} +
                                     path("$ORIGIN/../a:$ORIGIN/../m:d"));
        }

        QSet<QString> winners;
        for (int layout = 0; layout < 300; ++layout) {
            const QString top = scratch.path(QString::number(layout));
            copyTo(oneOf(middles), top + "/m/libmiddle.so");
            for (const QString& folder : QStringList{"a", "b", "c", "m", "cwd", "cwd/d", "bin"}) {
                QDir().mkpath(top + '/' + folder);
                if (const QString copy = oneOf({good, good, narrow, "", ""}); !copy.isEmpty())
                    copyTo(copy, top + '/' + folder + '/' + name);
            }
            QString program = copyTo(oneOf(mains), top + "/bin/main");
            if (m_random() % 2 == 0 && QFile::link(program, top + "/cwd/d/link"))
                program = top + "/cwd/d/link";
            HostEnvironment here{{}, {}, top + "/cwd"};
            here.variables.insert("LD_LIBRARY_PATH",
                                  oneOf({"%1/m", "%1/c:%1/m", ":%1/m", "../b;%1/m"}).arg(top));
            here.variables.insert("LD_PRELOAD", m_random() % 8 == 0 ? top + "/c/" + name : "");
            const QString truth = actual({program}, here);
            QCOMPARE(predicted(program, here, name), truth);
            winners << truth.section('/', -1);
        }
        QCOMPARE(winners, (QSet<QString>{"a", "b", "c", "m", "cwd", "d", ""}));
    }

    void theSystemsOwnLibrariesAreFoundAsLddFindsThem()
    {
        const QString program = QCoreApplication::applicationFilePath();
        const QStringList lines =
            QString(runProcess({"ldd", {program}}, {}).output).split('\n').filter(" => /");
        QVERIFY(lines.size() > 5);
        for (const QString& line : lines) {
            const QStringList words = line.simplified().split(' ');
            QCOMPARE(predicted(program, HostEnvironment::current(), words[0]), folderOf(words[2]));
        }
    }

    void wineAgrees()
    {
        if (!isInstalled("wine") || !isInstalled(mingw64) || !isInstalled(mingw32))
            QSKIP("Wine or MinGW is not installed.");
        const Scratch scratch;
        const QString name = "cudart64_12.dll";
        const QString source =
            "#include <windows.h>\nconst char* where(void) { static char p[999]; "
            "GetModuleFileNameA(GetModuleHandleA(\"cudart64_12.dll\"), p, 999); return p; }";
        const QString good = compile(mingw64, source, scratch.path(name), {"-shared"});
        const QString narrow = compile(mingw32, source, scratch.path("narrow.dll"), {"-shared"});
        const QString middle =
            compile(mingw64, middleSource, scratch.path("lib/middle.dll"), {"-shared", good});
        const QString program = compile(mingw64, mainSource, scratch.path("app/main.exe"), {middle});

        HostEnvironment here{{}, QProcessEnvironment::systemEnvironment(), scratch.path("cwd")};
        for (const auto& [variable, value] :
             {std::pair<QString, QString>{"WINEPREFIX", scratch.path("prefix")},
              {"WINEDEBUG", "-all"},
              {"DISPLAY", ""},
              {"WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="},
              {"WINEPATH", R"(C:\one;)" + scratch.path("lib") + R"(;c:\two)"}})
            here.variables.insert(variable, value);
        const QScopeGuard stopWine([&] { runProcess({"wineserver", {"-k", "-w"}, 30, here.variables}, {}); });
        QDir().mkpath(here.workingFolder);
        actual({"wine", "wineboot"}, here);

        QSet<QString> winners;
        const QString c = "prefix/drive_c/";
        const QStringList folders{
            "app",    c + "windows/system32", c + "windows/system", c + "windows", "cwd", c + "one", "lib",
            c + "two"};
        for (qsizetype layout = 0; layout <= 2 * folders.size(); ++layout) {
            QStringList copies;
            // Each folder in turn is the first that has a copy.
            for (qsizetype place = layout / 2; place < folders.size(); ++place) {
                const QString copy =
                    place == layout / 2 && layout % 2 == 0 ? good : oneOf({good, good, narrow});
                copies << copyTo(copy, scratch.path(folders[place] + '/' + oneOf({name, name.toUpper()})));
            }
            const QString truth = actual({"wine", program}, here);
            QCOMPARE(predicted(program, here, name), truth);
            winners << truth;
            for (const QString& copy : copies)
                QFile::remove(copy);
        }
        QCOMPARE(winners.size(), folders.size() + 1);
    }

private:
    QString oneOf(const QStringList& choices)
    {
        return choices[static_cast<qsizetype>(m_random() % static_cast<std::size_t>(choices.size()))];
    }

    std::mt19937 m_random{1};
};

QTEST_GUILESS_MAIN(LoadersTest)
#include "tst_loaders.moc"
