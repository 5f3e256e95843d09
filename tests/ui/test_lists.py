from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableWidget, QTableWidgetItem, QWidget
from sheetapp.ui.features.sheet.grid import GridView
from sheetapp.ui.theme.palette import metrics, px
from sheetapp.ui.widgets.controls import ComboBox
from sheetapp.ui.widgets.lists import WrappingDelegate, style_list
from shiboken6 import invalidate, isValid

from screens import TABS, open_table
from sheetapp.systems import BUILT_IN


def test_a_click_on_a_tick_box_changes_it_and_a_click_beside_it_does_not(window, tmp_path):
    table = open_table(window, tmp_path, next(iter(BUILT_IN)))
    TABS["campaign"](table)
    window.tab_area.current.turn_page(2)
    QApplication.processEvents()
    enemies, secrets = window.tab_area.current.page.list, []
    cell = enemies.visualRect(enemies.model().index(0, 2))
    for x in (cell.right() - 2, cell.left() + px(15), cell.left() + px(15)):
        point = QPoint(x, cell.center().y())
        QTest.mouseClick(enemies.viewport(), Qt.MouseButton.LeftButton, pos=point)
        secrets.append(table.campaign.content.characters[0].secret)
    assert secrets == [True, False, True]


def test_a_wrapping_row_is_as_tall_as_its_text(qtbot):
    qtbot.addWidget(table := QTableWidget(1, 1))
    style_list(table)
    table.setItemDelegate(WrappingDelegate(table))
    table.setItem(0, 0, QTableWidgetItem("several words " * 20))
    table.setColumnWidth(0, 200)
    table.resizeRowsToContents()
    lines = metrics().horizontalAdvance(table.item(0, 0).text()) // 200
    assert lines * metrics().height() < table.rowHeight(0) < 3 * lines * metrics().height()


def test_a_choice_opens_again_after_python_has_let_go_of_its_popup(qtbot):
    qtbot.addWidget(box := ComboBox())
    box.set_options({"a": "Axe", "b": "Bow"}, "b")
    for chosen in ("Bow", "Axe", "Bow"):
        box.setCurrentText(chosen)
        box.showPopup()
        popup = QApplication.activePopupWidget()
        assert box.view().currentIndex().data() == chosen and not popup.grab().isNull()
        box.hidePopup()
        view = box.view()
        view.parentWidget().findChildren(QWidget)
        invalidate(popup)
        assert isValid(view)


def test_a_tables_menu_goes_with_its_table(window, example):
    """As when the designer makes its sample again. Qt's own menu would end the program."""
    window.tab_area.open([example("Ryobi")])
    grid = next(each for each in window.findChildren(GridView) if each.isVisible())
    QTimer.singleShot(0, window.close_tab)
    at = QPoint(20, 10)
    QApplication.sendEvent(
        grid.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
    )
    assert QApplication.activePopupWidget().actions() == grid.actions()
    QTest.qWait(20)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not (isValid(grid) or QApplication.activePopupWidget())
