#pragma once

#include <QByteArray>
#include <QHash>
#include <QStringList>

#include <memory>
#include <stop_token>

namespace warpbench::gpu {

/// NVIDIA's run-time compiler. It needs no GPU and no driver, and several threads may use it at once.
class Nvrtc {
public:
    struct Input {
        QString name;
        QString source;
        QList<std::pair<QString, QString>> headers; ///< Names and texts.
        QStringList options;
        QStringList nameExpressions;
        bool wantsPtx = false;
    };

    struct Output {
        QString log;
        QByteArray cubin; ///< Empty if it failed.
        QString ptx;
        QHash<QString, QString> symbols; ///< By name expression.
    };

    /// That of a major version of CUDA. Throws if it is not to be found.
    explicit Nvrtc(int cuda);
    ~Nvrtc();
    Q_DISABLE_COPY_MOVE(Nvrtc)

    QString version() const; ///< NVRTC 13.0
    bool hasHeader(const QString& name) const;

    Output compile(const Input& input, const std::stop_token& stop) const;

private:
    struct Functions;

    std::unique_ptr<Functions> m_functions;
    QStringList m_includeFolders;
    int m_version = 0; ///< Such as 1209.
};

} // namespace warpbench::gpu
