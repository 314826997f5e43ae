#pragma once

// Qt's classes that the window's headers only point to.

class QAbstractButton;
class QAction;
class QActionGroup;
class QBoxLayout;
class QCPPainter;
class QCheckBox;
class QColor;
class QComboBox;
class QDropEvent;
class QFontMetrics;
class QFormLayout;
class QHBoxLayout;
class QLabel;
class QLayout;
class QLineEdit;
class QListWidget;
class QMenu;
class QMimeData;
class QPainter;
class QPalette;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QRectF;
class QSplitter;
class QStackedLayout;
class QStackedWidget;
class QStyle;
class QTabBar;
class QTableView;
class QVBoxLayout;
class QWidget;
