#include "core/base/printable.h"
#include "core/base/secrets.h"
#include "core/base/shell.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace warpbench;

class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("DEPLOY_TOKEN", "0wnS3cretValue"); }

    /// The secret stands at the §.
    void aSecretIsMaskedAndNothingElse_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("secret");
        for (const char* text : {"HF_TOKEN=§ python train.py",
                                 "export AWS_SECRET_ACCESS_KEY='§'; run",
                                 "set DB_PASSWORD=§&& app",
                                 "train --api-key § --epochs 3",
                                 "train --wandb_key=§ --epochs 3",
                                 R"({"accessToken": "§", "n": 1})",
                                 R"({\"password\": \"§\"})",
                                 "  client_secret: §\n  user: kim",
                                 "login(token='§')",
                                 R"(os.environ["OPENAI_API_KEY"] = "§")",
                                 R"(Popen(["app", "--token", "§"]))",
                                 "postgres://kim:§@db:5432/runs",
                                 "https://host/file?x=1&sig=§&y=2",
                                 "Server=db;Pwd=§;Port=1",
                                 "curl -H 'Authorization: Bearer §' host",
                                 "curl -u kim:§ https://host",
                                 "sshpass -p § ssh host",
                                 "mysql -u kim -p§ runs",
                                 "The password is § for now.",
                                 "get(url, auth=('§', '§'))",
                                 "HTTPBasicAuth('kim', '§')",
                                 "train --use_auth_token § --n 1",
                                 "  api_key ........ §",
                                 R"(api_key: str = "§")",
                                 "<password>§</password>",
                                 "\"password\":\n  \"§\""})
            QTest::newRow(text) << text << "Xy7pq0Zr";
        const QString letters = "A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8";
        for (const char* start :
             {"hf_", "ghp_", "github_pat_", "sk-proj-", "nvapi-", "glpat-", "xoxb-", "npm_"})
            QTest::newRow(start) << "401 for §, twice" << start + letters;
        for (const char* text : {"Incorrect API key provided: §; sorry", "auth=('§', '§')", "| api_key | § |",
                                 "webui --ngrok §", "- name: WANDB_API_KEY\n  value: §", "wandb key: §",
                                 "https://api.telegram.org/bot123456789:§/send"})
            QTest::newRow(text) << text << letters;
        QTest::newRow("no digit") << "--api-key § §" << "kQzBwXrtLmPdeVnA";
        QTest::newRow("in colour") << "\x1b[32m§\x1b[0m" << "hf_" + letters;
        QTest::newRow("AWS") << "key § was refused" << "AKIA" + letters.toUpper().left(16);
        QTest::newRow("JWT") << "got § back" << "eyJ" + letters + ".eyJ" + letters + '.' + letters;
        QTest::newRow("short token") << "https://§@host/x" << "tok123456abcd";
        QTest::newRow("odd password") << "https://kim:§@host/x" << "p@ss/w:rd";
        QTest::newRow("with blanks") << R"(PASSPHRASE="§" app)" << "correct horse battery";
        QTest::newRow("own variable") << "It printed § by itself." << "0wnS3cretValue";
        QTest::newRow("key") << "-----BEGIN RSA PRIVATE KEY-----§-----END RSA PRIVATE KEY-----"
                             << '\n' + letters + '\n' + letters + '\n';
    }

    void aSecretIsMaskedAndNothingElse()
    {
        QFETCH(QString, text);
        QFETCH(QString, secret);
        const QString masked = QString(text).replace("§", "[masked]");
        QCOMPARE(maskSecrets(text.replace("§", secret)), masked);
        QCOMPARE(maskSecrets(masked), masked);
    }

    void onlyNanoporesFolderNamesAreLetThrough()
    {
        for (const char* text : {"FASTQ_TOKEN=hunter22", "pod5_key: hunter22", "MY_FASTQ_PASS=hunter22"})
            QVERIFY2(!maskSecrets(text).contains("hunter22"), text);
    }

    void lookalikesStay_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text : {"--max-new-tokens 128 --tokenizer gpt2 --pad_token eos",
                                 "TOKENIZERS_PARALLELISM=false",
                                 "Cannot read run/fastq_pass: it is a folder.",
                                 "--token-dropout 0.1",
                                 "--key-file id.pem --password-stdin",
                                 "PWD=/home/kim PATH=/usr/bin",
                                 "HF_TOKEN=$HF_TOKEN",
                                 "KeyError: 'labels'",
                                 "syntax error near unexpected token: newline",
                                 "The password is wrong.",
                                 "ssh://kim@host:22/path",
                                 "https://host:8443/a@b",
                                 "scikit-learn sk-learn",
                                 "sort_key=name forward pass: 3ms",
                                 "tokens_per_second=1234.5",
                                 "--class_token person --think_token <think>",
                                 "--model sk-learn-baseline-model-large-v2",
                                 "--use_auth_token True",
                                 "the key cudaErrorNoKernelImageForDevice",
                                 "pass at 0x7f3a9c2b1d4e",
                                 "key /runs/a1b2c3d4e5f6/x.pem"})
            QTest::newRow(text) << text;
    }

    void lookalikesStay()
    {
        QFETCH(QString, text);
        QCOMPARE(maskSecrets(text), text);
    }

    void aSecretThatShowsItselfOnceIsMaskedEverywhere()
    {
        const QJsonObject run{{"command", QJsonArray{"app", "--password", "two words!", "--n", "3"}},
                              {"variables", QJsonObject{{"API_KEY", "k-12345678"}, {"N", "3"}}},
                              {"output", "tried two words! and k-12345678"}};
        const QJsonValue saved = SecretMasker(SecretMasker::Purpose::Saving, run)(QJsonValue(run));
        QCOMPARE(saved["command"].toVariant().toStringList().join('|'),
                 "app|--password|[masked:PASSWORD]|--n|3");
        QCOMPARE(saved["variables"], (QJsonObject{{"API_KEY", "[masked:API_KEY]"}, {"N", "3"}}));
        QCOMPARE(unmasked(saved["output"].toString(), [](const QString& name) { return '$' + name; }),
                 "tried $PASSWORD and $API_KEY");
        QCOMPARE(SecretMasker(SecretMasker::Purpose::Sharing, saved)(saved)["output"],
                 "tried [masked] and [masked]");
    }

    void aPartOfATextHidesItsPartOfASecret()
    {
        const QString text = "run --token Xy7pq0Zr now";
        QCOMPARE(maskSecrets(text, 12, 20), "[masked]");
        QCOMPARE(maskSecrets(text, 15, 24), "[masked] now");
    }

    void controlCharactersAreSpelledOut()
    {
        const QString text = QString("a\x1b[2K\rb\tc\n") + QChar(0x9b) + QChar(0x202e) + "é";
        QCOMPARE(printable(text), "a\\x1b[2K\\rb\tc\n\\u009b\\u202eé");
        QCOMPARE(printableLine(text), R"(a\x1b[2K\rb\tc\n\u009b\u202eé)");
        QCOMPARE(printable(QString("a\r\nb")), "a\r\nb");
        QVERIFY(!commandLine({"echo", text}).contains('\x1b'));
    }
};

QTEST_GUILESS_MAIN(SecretsTest)
#include "tst_secrets.moc"
