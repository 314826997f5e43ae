#include "ui/widgets/path_fields.h"

#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>

namespace warpbench::ui {

QLineEdit* makeField(const QString& name, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    return field;
}

QBoxLayout* withChooser(QLineEdit* field, const std::function<void()>& choose)
{
    auto* button = new QPushButton("Choose…");
    QObject::connect(button, &QPushButton::clicked, field, choose);
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::normal);
    row->addWidget(field, 1);
    row->addWidget(button);
    return row;
}

QString pathIn(const QLineEdit& field)
{
    const QString path = field.text().trimmed();
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

} // namespace warpbench::ui
