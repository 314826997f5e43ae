#pragma once

#include "core/base/error.h"

#include <QFileSystemWatcher>
#include <QLockFile>
#include <QTimer>

#include <memory>

namespace warpbench::ui {

class SourceEditor;

/// The file behind the editor. It follows changes that are made elsewhere, and keeps unsaved text in a draft,
/// which the next window takes up.
class SourceDocument : public QObject {
    Q_OBJECT

public:
    SourceDocument(SourceEditor* editor, QObject* parent);
    ~SourceDocument() override;

    /// Only a name, if the text has no file.
    const QString& path() const { return m_path; }
    bool hasFile() const;
    bool isModified() const { return m_text != m_savedText; }

    /// The file has changed elsewhere, and so has the text here.
    bool isInConflict() const { return m_isInConflict; }

    /// Whether save() would lose nothing that the file has.
    bool canSaveInPlace() const;

    /// Returns whether there was a draft that no other window has.
    bool takeUpDraft();

    void start(const QString& name, const QString& text);

    // These throw.
    void open(const QString& path);
    void saveAs(const QString& path);

signals:
    void changed();
    void failed(const warpbench::Error& error);

private:
    void take(const QString& path, const QString& savedText, const QString& text);
    void watch();
    void followFile();
    void writeDraft();

    SourceEditor* m_editor;
    QString m_path;
    QString m_text; ///< The editor's, which may be deleted first.
    QString m_savedText;
    bool m_isInConflict = false;
    QString m_draftPath;
    std::unique_ptr<QLockFile> m_draftLock;
    QTimer m_draftTimer;
    QTimer m_fileTimer;
    QFileSystemWatcher m_watcher;
};

} // namespace warpbench::ui
