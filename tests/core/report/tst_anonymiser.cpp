#include "core/report/anonymiser.h"

#include <QJsonDocument>
#include <QTest>

using namespace warpbench;

namespace {

Run sampleRun()
{
    Run run;
    run.name = "mira's run";
    run.note = "Ask jonas. It ran on RIG7, from /srv/Secret Plan, v2 (old)/data.";
    run.request.settings = {{"queries", QJsonArray{"../secret plan/q.fa"}},
                            {"command", QJsonArray{"./secret/app", "--in=/secret/x.bin", "mira", "1/3",
                                                   "-I/secret/include", "cd /secret/b; echo a/b"}},
                            {"folder", "/srv/secret"},
                            {"variables", QJsonObject{{"PATH", "/home/jonas"}}},
                            {"log_text", "secret"}};
    run.environment = {{"host", "rig7.lab.example.org"}, {"gpu", "NVIDIA H100"}};
    run.inputs = {{"/srv/Secret Plan, v2 (old)/ref.fa", 1, {}}, {"/home/jonas/q.fa", 1, {}}};
    run.bulk = {{"uuid", "secret"}, {"serial_number", "secret"}, {"output", "secret"}, {"name", "dot"}};
    return run;
}

Identity reader()
{
    return {"mira", "laptop-9", "/people/mira"};
}

} // namespace

class AnonymiserTest : public QObject {
    Q_OBJECT

private slots:
    void text_data()
    {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("expected");
        for (const auto& [given, expected] : QList<std::pair<const char*, const char*>>{
                 {"Cannot read /data/secret/x.fa: gone.", "Cannot read …/x.fa: gone."},
                 {"in /mnt/My Secret Work/é ü/x.fa, twice", "in …/x.fa, twice"},
                 {"PATH=/opt/secret/bin:/usr/bin:~/secret/bin", "PATH=…/bin:/usr/bin:…/bin"},
                 {"gcc -I/secret/include -L../secret/lib", "gcc -I…/include -L…/lib"},
                 {R"(at C:\Users\Ann Lee\secret\app.exe now)", "at …/app.exe now"},
                 {R"(\\server\secret\a.dll)", "…/a.dll"},
                 {"(file:///srv/secret/a.py)", "(…/a.py)"},
                 {"/a/b and /c/d", "…/b and …/d"},
                 {"kim@box3:~/secret$ ./a.out", "user@host:…$ ./a.out"},
                 {"[kim@box3 secret]$ make", "[user@host …]$ make"},
                 {"mail kim@example.org", "mail user@host"},
                 {"box3 kernel: NVRM: Xid", "host kernel: NVRM: Xid"},
                 {"box3:123:456 [0] init.cc:1 NCCL WARN", "host:123:456 [0] init.cc:1 NCCL WARN"},
                 {"[box3:12345] failed", "[host:12345] failed"},
                 {R"(PS C:\Users\Ann Lee> app)", "PS …/user> app"},
                 {R"(D:\Program Files (x86)\Acme (Secret)\t.exe: failed)", "…/t.exe: failed"},
                 {"kim/secret/train.py:12", "…/train.py:12"},
                 {"/opt/a/x.py /usr/home/kim/y.py", "…/x.py …/y.py"},
                 {"Mar  3 09:15:01 box3 kernel: NVRM: Xid 79", "Mar  3 09:15:01 host kernel: NVRM: Xid 79"},
                 {"GPU-7b33380c-930f-c926-d5b8-6e17ec58896c fell", "GPU-… fell"},
                 {"Jonas and mira on rig7 and laptop-9", "user and user on host and host"}})
            QTest::newRow(given) << given << expected;
        for (const char* kept :
             {"/usr/lib/x86_64-linux-gnu/libcuda.so.1", R"(C:\Windows\System32\nvcuda.dll)",
              "3 GB/s and 4 GB/s, and/or 1 / 2",
              "pip install --index-url https://download.pytorch.org/whl/cu126", "cudaMalloc@libcudart.so.12",
              "admiral", "[kernel.cu:123]", "https://github.com/NVIDIA/a/b.md",
              R"(reg add HKLM\SYSTEM\Control /v TdrDelay /t REG_DWORD /d 60)"})
            QTest::newRow(kept) << kept << kept;
    }

    void text()
    {
        QFETCH(QString, given);
        QFETCH(QString, expected);
        QCOMPARE(Anonymiser(sampleRun(), reader())(given), expected);
    }

    void nothingPrivateIsLeftInARun()
    {
        const Run run = Anonymiser(sampleRun(), reader())(sampleRun());
        const QString all = QJsonDocument(QJsonArray{run.toJson(), run.bulk}).toJson().toLower();
        for (const char* word : {"secret", "mira", "jonas", "rig7", "example", "srv", "old"})
            QVERIFY2(!QString(all).remove("folder").contains(word), qPrintable(all));
        QCOMPARE(run.request.settings["command"].toVariant().toStringList(),
                 (QStringList{"…/app", "--in=…/x.bin", "user", "1/3", "-I…/include", "cd …/b; echo a/b"}));
        QCOMPARE(run.inputs[0].path, "…/ref.fa");
    }

    void namesThatAreTheProductsOwnWordsBreakNothing()
    {
        const Run run = Anonymiser(sampleRun(), {"dot", "h100", {}})(sampleRun());
        QCOMPARE(run.bulk["name"].toString(), "dot");
        QCOMPARE(run.environment["gpu"].toString(), "NVIDIA H100");
    }
};

QTEST_GUILESS_MAIN(AnonymiserTest)
#include "tst_anonymiser.moc"
