#pragma once

#include "core/base/error.h"
#include "core/output/destination.h"

#include <QCommandLineParser>

namespace warpbench::cli {

/// A command's arguments. One dash and two mean the same, so that MUMmer's -maxmatch and --json mix.
class Arguments : public QCommandLineParser {
public:
    /// Parses `arguments`, which begin with the command's name. Throws for wrong usage, and after help.
    /// An empty `synopsis` means that the command takes only options. Whoever reads `jobOptions` checks them.
    Arguments(const QStringList& arguments, const QString& synopsis, const QString& description,
              const QList<QCommandLineOption>& options,
              OptionsAfterPositionalArgumentsMode laterOptions = ParseAsOptions,
              const QList<QCommandLineOption>& jobOptions = {});

    /// The value of an option that must be a whole number above zero.
    int positiveNumber(const QString& option, int fallback) const;

    /// The file that an option names, or nothing.
    QString filePath(const QString& option) const;

    /// The same, for a result. The command must have the option --force.
    Destination destination(const QString& option, const QStringList& inputs = {}) const;

    QString projectPath() const { return filePath("project"); }

    Error usageError(const QString& message) const;

    /// Whether destination() has given any file.
    bool hasDestinations() const { return m_hasDestinations; }

protected:
    /// Throws if another option writes that file too.
    void claim(const QString& option, const QString& path) const;

private:
    void requireSingleValues(const QList<QCommandLineOption>& options) const;

    QString m_command;
    mutable QMap<QString, QString> m_claims; ///< Files that will be written, by option.
    mutable bool m_hasDestinations = false;
};

constexpr const char* runChoiceHelp =
    "Choose a run by its number, or with first, last or previous. Choose several as in 2-5 or 2,4.";

QCommandLineOption forceOption();
QCommandLineOption projectOption();
QCommandLineOption quietOption();

void printVersion();

struct Subcommand {
    QString name;
    void (*run)(const QStringList&);
};

/// Runs the one that the second of `arguments` names, or answers with `usage`.
void dispatchSubcommand(const QStringList& arguments, const QList<Subcommand>& subcommands,
                        const QString& usage);

} // namespace warpbench::cli
