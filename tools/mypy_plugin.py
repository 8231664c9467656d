"""Lets mypy check a change of state against the fields of the very class that is changed.

`one.but(life=3)`, `step.update(id, life=3)` and `step.set(round=2)` take any of a dataclass's fields,
which no annotation can say. mypy does the same for `dataclasses.replace`.
"""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, TypeInfo, Var
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import CallableType, FunctionLike, Instance, Type, TypeVarType, get_proper_type

_STATE = "gm_assistant.rules.core.model.State"
_STEP = "gm_assistant.rules.core.step.Step"
_FIGHT = "gm_assistant.rules.core.fight.Fight"
# Functions whose keywords are the fields of one class.
_FUNCTIONS = {"gm_assistant.rules.irn.state.update_now": "gm_assistant.rules.irn.state.ThisRound"}


def _instance(given: Type | None) -> Instance | None:
    proper = get_proper_type(given)
    if isinstance(proper, TypeVarType):
        return _instance(proper.upper_bound)
    return proper if isinstance(proper, Instance) else None


def _as_base(instance: Instance | None, base: str) -> Instance | None:
    for info in instance.type.mro if instance else ():
        if instance and info.fullname == base:
            return map_instance_to_supertype(instance, info)
    return None


def _argument(instance: Instance | None, base: str) -> Instance | None:
    """The fight of a `Step[...]`, or the combatant of a `Fight[...]`."""
    generic = _as_base(instance, base)
    return _instance(generic.args[0]) if generic else None


def _fields(state: Instance) -> dict[str, Type]:
    fields = {}
    for info in reversed(state.type.mro):
        for attribute in info.metadata.get("dataclass", {}).get("attributes", ()):
            symbol = info.names.get(attribute["name"])
            if symbol and isinstance(symbol.node, Var) and symbol.node.type:
                owner = map_instance_to_supertype(state, info)
                fields[attribute["name"]] = expand_type_by_instance(symbol.node.type, owner)
    return fields


def _taking_fields(signature: CallableType, state: Instance | None) -> CallableType:
    """With the fields of `state` in place of `**changes`."""
    if state is None or not signature.is_kw_arg:
        return signature
    fields = _fields(state)
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *fields],
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
    )


def _but(call: MethodSigContext) -> FunctionLike:
    state = _instance(call.type)
    return _taking_fields(call.default_signature, state if _as_base(state, _STATE) else None)


def _set(call: MethodSigContext) -> FunctionLike:
    return _taking_fields(call.default_signature, _argument(_instance(call.type), _STEP))


def _update(call: MethodSigContext) -> FunctionLike:
    fight = _argument(_instance(call.type), _STEP)
    return _taking_fields(call.default_signature, _argument(fight, _FIGHT))


_METHODS = {f"{_STEP}.set": _set, f"{_STEP}.update": _update}


class StateFields(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _but if fullname.endswith(".but") else _METHODS.get(fullname)

    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], FunctionLike] | None:
        symbol = self.lookup_fully_qualified(_FUNCTIONS[fullname]) if fullname in _FUNCTIONS else None
        if symbol is None or not isinstance(symbol.node, TypeInfo):
            return None
        state = Instance(symbol.node, [])
        return lambda call: _taking_fields(call.default_signature, state)


def plugin(version: str) -> type[Plugin]:
    return StateFields
