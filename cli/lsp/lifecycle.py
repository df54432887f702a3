"""The order of messages that the protocol demands: initialize, then the work, then shutdown, then exit."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol


class OrderedProtocol(LanguageServerProtocol):
    """A protocol that answers every request. pygls would serve one that comes too early, and drop a late or malformed one."""

    is_initialized = False
    is_shut_down = False

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:  # They are optional, but pygls needs them for an unknown method.
            data.setdefault("params", None)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._refuse(data["id"], self._why_out_of_order(data["method"]) or error)
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if method not in (None, types.EXIT) and (error := self._why_out_of_order(method)):
            if hasattr(message, "id"):  # A notification is dropped.
                self._refuse(message.id, error)
            return
        self.is_initialized |= method == types.INITIALIZE
        self.is_shut_down |= method == types.SHUTDOWN
        super().handle_message(message)

    def _why_out_of_order(self, method: object) -> JsonRpcException | None:
        if self.is_shut_down:
            return JsonRpcInvalidRequest("the server has been shut down")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("the server is already initialized") if self.is_initialized else None
        return None if self.is_initialized else JsonRpcServerNotInitialized("initialize must come first")

    def _refuse(self, request_id: int | str, error: JsonRpcException) -> None:
        self._send_response(request_id, None, error.to_response_error())
