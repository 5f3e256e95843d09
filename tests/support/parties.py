"""Reading a party's table as a referee would."""

from PySide6.QtCore import Qt


def names(party):
    model = party.model
    return [model.headerData(row, Qt.Orientation.Vertical) for row in range(model.rowCount())]


def index_of(party, name, label):
    model, row = party.model, names(party).index(name)
    indexes = (model.index(row, column) for column in range(model.columnCount()))
    return next(index for index in indexes if model.cell(index).label == label)


def shown(party, name, label):
    return index_of(party, name, label).data()


def select(party, name, label="Goes at"):
    index = index_of(party, name, label)
    party.table.go_to(party.model.rows[index.row()], index.column())
