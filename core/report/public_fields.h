#pragma once

// Each kind of run lists the fields that may go into an anonymous report, and in what form. A field that is
// not listed stays out, and so does a value that is not of the listed form.

#include "core/job/run.h"
#include "core/report/anonymiser.h"

#include <functional>

namespace warpbench {
class SettingTable;
}

namespace warpbench::fields {

/// Gives what may go out of a value, or else undefined.
using Filter = std::function<QJsonValue(const QJsonValue&, Anonymiser&)>;

struct Field {
    QString keys; ///< With blanks between them.
    Filter filter;
};

/// A list is filtered item by item, and null passes.
QJsonValue filtered(const QJsonValue& value, const Filter& filter, Anonymiser& anonymiser);

Filter object(const QList<Field>& fields);

/// For a string.
Filter text(const std::function<QString(const QString&, Anonymiser&)>& change);
Filter shape(const QString& pattern);
Filter standIn(const QString& sort);

Filter number(); ///< Or true or false.
Filter blank();  ///< The key stays for those who expect it, and says nothing.
Filter prose();
Filter version();
Filter file();
Filter path();
Filter notices();

/// A job's settings: switches, numbers and choices as they are, and files by stand-ins. Any other text goes
/// out only if it is among `others`.
Filter settingsOf(const SettingTable& table, const QList<Field>& others = {});

/// With its kind's own parts as they are listed, and under a name that says only what it is.
Run publicRun(const Run& run, const QString& name, const QList<Field>& parts, Anonymiser& anonymiser);

} // namespace warpbench::fields
