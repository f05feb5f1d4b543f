import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button.tsx';

interface Props {
  title: string;
  description: string;
  isLarge?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ title, description, isLarge, onClose, children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const size = isLarge ? 'h-[88vh] w-[min(1080px,94vw)]' : 'max-h-[88vh] w-lg';
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-shade" />
        <Dialog.Content
          className={`card fixed top-1/2 left-1/2 z-40 flex -translate-1/2 flex-col gap-3 p-4 shadow-2xl ${size}`}
          onInteractOutside={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => (event.isComposing || isInTerminal(event)) && event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <div className="pr-8">
            <Dialog.Title className="line-clamp-2 text-[15px] font-semibold">{title}</Dialog.Title>
            <Dialog.Description className="text-dim">{description}</Dialog.Description>
          </div>
          {children}
          <div className="absolute top-3.5 right-3.5">
            <IconButton label="Close" icon={X} onClick={onClose} />
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function isInTerminal({ target }: Event): boolean {
  return target instanceof Element && target.closest('[data-terminal]') !== null;
}
