#pragma once

#include <QHash>
#include <QString>

namespace warpbench {

/// Turns text into what an anonymous report may hold. Nothing passes unless it is known to be public: a word
/// of Warpbench's own messages or of CUDA, a number, or a file or folder that many machines have. The lists
/// are resources/public_words.txt and public_shapes.tsv.
///
/// One serves a whole report, so that a name has the same stand-in in all its runs.
class Anonymiser {
public:
    static constexpr const char* omitted = "…";

    /// Such as kernel3. An empty name stays empty.
    QString standIn(const QString& sort, const QString& name);

    /// A message or a line of a log, with an ellipsis for all that is not public.
    QString prose(const QString& text);

    /// As file2.fa, with no folder.
    QString file(const QString& path);

    /// As /folder1/lib/libcudart.so.12. One stand-in takes the place of all up to the last private folder.
    QString path(const QString& text);

    /// A list of them, as in PATH.
    QString folders(const QString& list);

    static bool isPublicWord(const QString& word);

private:
    QString word(const QString& text);
    QString folder(const QString& path);

    QHash<QString, QHash<QString, qsizetype>> m_numbers; ///< By sort and name.
};

} // namespace warpbench
