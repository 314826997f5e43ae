#pragma once

#include "core/base/error.h"

#include <QCommandLineParser>

namespace warpbench::cli {

/// Ends a command whose arguments only asked for help or the version.
struct AlreadyAnswered : std::exception {};

/// A command's arguments. One dash and two mean the same, so that MUMmer's -maxmatch and --json mix.
class Arguments : public QCommandLineParser {
public:
    /// Parses `arguments`, which begin with the command's name. Throws for wrong usage, and after help.
    Arguments(const QStringList& arguments, const QString& synopsis, const QString& description,
              const QList<QCommandLineOption>& options);

    /// The value of an option that must be a whole number, 1 or more.
    int positiveNumber(const QString& option, int fallback) const;

    Error usageError(const QString& message) const;

private:
    QString m_command;
};

void printVersion();

} // namespace warpbench::cli
