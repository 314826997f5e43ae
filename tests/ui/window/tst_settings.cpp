// Every row of every job's table: from the command line to settings, to the form and back.

#include "core/job/command_line.h"
#include "core/kinds/kinds.h"
#include "registry.h"
#include "tests/support/scratch.h"
#include "ui/widgets/settings_form.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::test;

namespace {

using Form = ValueType::Form;

/// Values that the row takes, found by trying some of every sort.
QList<QJsonValue> examplesFor(const Setting& row)
{
    if (row.type.form == Form::Switch)
        return {false, true};
    QList<QStringList> tried{{"2"},
                             {"0.25"},
                             {"99.5"},
                             {"3600"},
                             {"1536M"},
                             {"0,2"},
                             {"a b.paf"},
                             {"-odd"},
                             {"memory"},
                             {R"(@RG\tID:a b)"},
                             {"align", "memory"},
                             {"A=two \"$\" words", "B="}};
    for (const ValueType::Choice& choice : row.type.choices)
        tried << QStringList{choice.value};
    QList<QJsonValue> examples;
    for (const QStringList& words : tried)
        errorFrom([&] { examples << row.parse(words); });
    return examples;
}

/// The words of the command come first, and then its options.
QJsonObject parsed(const SettingTable& table, QStringList words)
{
    QString command = words.takeFirst();
    if (command == "trace" || command == "wine" || command == "kernel")
        command += ' ' + words.takeFirst();
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.addOptions(optionsOf(table, command));
    if (command != "align" && command != "map" && command != "variants" && command != "bench")
        parser.addOptions({QCommandLineOption("all"), QCommandLineOption("trace")});
    if (!parser.parse(QStringList{command} + words))
        throw Error(ErrorCode::Usage, parser.errorText());
    return settingsFrom(table, command, parser);
}

bool isOnCommandLine(const Setting& row)
{
    return row.isPositional || !row.flags.isEmpty() || !row.type.choices.isEmpty();
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void everyRowSurvivesTheRoundTrip_data()
    {
        QTest::addColumn<QString>("kind");
        forEachKind([]<typename Kind>(Kind) { QTest::newRow(Kind::kind().name) << Kind::kind().name; });
    }

    void everyRowSurvivesTheRoundTrip()
    {
        QFETCH(QString, kind);
        const SettingTable& table = findKind(kind)->settingTable();
        QJsonObject ofPage;
        ui::SettingsForm form(table, {[&] { return ofPage; }});
        QStringList unseen;
        for (const Setting& row : table.rows())
            unseen << QStringList(isOnCommandLine(row) ? 1 : 0, row.key);

        std::mt19937 random(kind.size());
        for (int trial = 0; trial < 400; ++trial) {
            QJsonObject given;
            for (const Setting& row : table.rows()) {
                if (const QList<QJsonValue> examples = examplesFor(row);
                    isOnCommandLine(row) && random() % 3 > 0)
                    given.insert(row.key, examples.at(static_cast<qsizetype>(random() % examples.size())));
            }
            QJsonObject settings;
            if (errorFrom([&] { settings = table.settingsOf(given); }))
                continue;
            const QJsonObject values = table.valuesIn(settings);
            for (const Setting& row : table.rows()) {
                if (values[row.key] != row.usual(values))
                    unseen.removeAll(row.key);
                ofPage.insert(row.key,
                              row.place == Setting::Place::Page ? values[row.key] : QJsonValue::Undefined);
            }
            QCOMPARE(parsed(table, argumentsOf(table, settings)), settings);
            form.setSettings(settings);
            QCOMPARE(form.request().settings, settings);
        }
        QCOMPARE(unseen, QStringList());
    }

    void aWrongValueGetsOneMessageEverywhere()
    {
        const SettingTable& table = findKind("align")->settingTable();
        const QJsonObject files{{"reference", "r.fa"}, {"queries", QJsonArray{"q.fa"}}};
        const QString message = "Shortest match (-l) takes a whole number from 1 up, not '0'.";
        QCOMPARE(messageFrom([&] { parsed(table, {"align", "-l", "0", "r.fa", "q.fa"}); }), message);
        QCOMPARE(messageFrom([&] { table.valuesIn({{"min_length", 0}}); }), message);
        const ui::SettingsForm form(table, {[&] { return QJsonObject(files); }});
        form.findChild<QLineEdit*>("Shortest match")->setText("0");
        QCOMPARE(messageFrom([&] { form.request(); }), message);
    }

    void aFormCopiesItsCommandAndFollowsItsUsualValues()
    {
        QJsonObject ofPage{{"reference", "r.fa"}, {"queries", QJsonArray{"q.fa"}}};
        ui::SettingsForm form(findKind("align")->settingTable(), {[&] { return ofPage; }});
        const auto copied = [&] {
            form.refresh();
            for (QPushButton* button : form.findChildren<QPushButton*>()) {
                if (button->text() == "Copy the command")
                    button->click();
            }
            return QApplication::clipboard()->text();
        };
        QCOMPARE(copied(), "warpbench align -mumreference -l 20 -b --summary r.fa q.fa");
        ofPage["output"] = "m.paf";
        QCOMPARE(copied(), "warpbench align -o m.paf -mumreference -l 20 -b -c r.fa q.fa");
        ofPage["output"] = "m.sam";
        ofPage["gapped"] = true;
        form.setTarget("ssh://lab");
        QCOMPARE(copied(), "warpbench align --on ssh://lab -o m.sam --gapped -mumreference -l 20 r.fa q.fa");
    }
};

QTEST_MAIN(SettingsTest)
#include "tst_settings.moc"
